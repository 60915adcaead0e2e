package ui

import (
	"net/http"
	"regexp"
	"strings"

	"bowerbird/internal/schema"
	"bowerbird/seeds"
	"bowerbird/store"
)

var commaBeforeAddress = regexp.MustCompile(`[,，] *(https?://)`)

// oneToALine breaks lines at the commas between addresses. From a query on, they may be part of one.
func oneToALine(typed []string) (lines []string) {
	for line := range strings.Lines(strings.Join(typed, "\n")) {
		query := strings.IndexAny(line+"?", "?#")
		lines = append(lines, commaBeforeAddress.ReplaceAllString(line[:query], "\n$1")+line[query:])
	}
	return lines
}

// parseSeeds takes addresses as people type them, several lines at a time. One bad address refuses all.
func parseSeeds(typed []string) (urls []string, err error) {
	for line := range strings.Lines(strings.Join(typed, "\n")) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		url, err := seeds.Parse(line)
		if err != nil {
			return nil, badRequest("cannot start from %.100q: %w", line, err)
		}
		urls = append(urls, url)
	}
	return urls, nil
}

// parseSomeSeeds is parseSeeds for a request that needs at least one.
func parseSomeSeeds(typed []string) ([]string, error) {
	urls, err := parseSeeds(typed)
	if err == nil && len(urls) == 0 {
		err = badRequest("give at least one address, such as https://example.org/photos")
	}
	return urls, err
}

type seedChange struct {
	Changed int `json:"changed"`
}

func (c *console) addSeeds(r *http.Request, t store.Topic) (seedChange, error) {
	var request struct {
		URLs []string `json:"urls"`
	}
	if err := readJSON(r, &request); err != nil {
		return seedChange{}, err
	}
	urls, err := parseSomeSeeds(oneToALine(request.URLs))
	if err != nil {
		return seedChange{}, err
	}
	added, err := c.collection.AddSeeds(r.Context(), t.ID, urls)
	return seedChange{added}, err
}

// removeSeeds takes each address whole, since a stored one may have another in its path.
func (c *console) removeSeeds(r *http.Request, t store.Topic) (seedChange, error) {
	urls, err := parseSomeSeeds(r.URL.Query()["url"])
	if err != nil {
		return seedChange{}, err
	}
	undo, err := c.collection.RememberSeeds(r.Context(), schema.TopicID(t.ID), urls)
	if err != nil {
		return seedChange{}, err
	}
	removed, err := c.collection.RemoveSeeds(r.Context(), t.ID, urls)
	if err == nil {
		c.offerTopicUndo(r, t, undo.Restore)
	}
	return seedChange{removed}, err
}
