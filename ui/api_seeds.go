package ui

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"bowerbird/seeds"
	"bowerbird/store"
)

var commaBeforeAddress = regexp.MustCompile(`[,，] *(https?://)`)

// oneToALine breaks a line at the commas between addresses. From a query on, they may be part of one.
func oneToALine(typed string) string {
	var lines strings.Builder
	for line := range strings.Lines(typed) {
		query := strings.IndexAny(line+"?", "?#")
		lines.WriteString(commaBeforeAddress.ReplaceAllString(line[:query], "\n$1") + line[query:])
	}
	return lines.String()
}

// parseSeeds takes addresses as people type them, several lines at a time. One bad address refuses all.
func parseSeeds(typed []string) (urls []string, err error) {
	for line := range strings.Lines(oneToALine(strings.Join(typed, "\n"))) {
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
	return changeSeeds(r, t, request.URLs, c.collection.AddSeeds)
}

func (c *console) removeSeeds(r *http.Request, t store.Topic) (seedChange, error) {
	return changeSeeds(r, t, r.URL.Query()["url"], c.collection.RemoveSeeds)
}

func changeSeeds(r *http.Request, t store.Topic, typed []string, change func(context.Context, int64, []string) (int, error)) (seedChange, error) {
	urls, err := parseSeeds(typed)
	if err != nil {
		return seedChange{}, err
	}
	if len(urls) == 0 {
		return seedChange{}, badRequest("give at least one address, such as https://example.org/photos")
	}
	changed, err := change(r.Context(), t.ID, urls)
	return seedChange{changed}, err
}
