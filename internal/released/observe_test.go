package released

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bowerbird/crawler"
	"bowerbird/internal/collectiontest"
	"bowerbird/internal/search"
	"bowerbird/store"
)

// contents are what a collection must still say, whichever release reads it.
// They leave out scores and the order of hits, which a better model may change,
// and they have types of their own, so that the store's may grow.
type contents struct {
	Pictures []picture
	Topics   []topic
	Files    int
	Clicks   int
	Searches map[string][]int64 // the sorted ids that words match
}

type picture struct {
	ID, Group, Bytes                   int64
	SHA256, Thumbnail                  store.Digest
	URL, Page, Source, Format, Caption string
	License, Author, Fetched           string
	Width, Height                      int
	Kept                               bool
	Tags, Texts                        []string
}

type topic struct {
	Name, Descriptor, Words, Strategy string
	Labels, Seeds, Blocked, Queue     []string
}

var searches = []string{"sunset", "lighthouse", "日落", "cafe", "pine", "snorkelling", "coral", "clearing"}

func observe(t *testing.T, c *collectiontest.Collection) contents {
	seen := contents{Files: c.Sound(), Searches: map[string][]int64{}}
	for _, r := range c.Pictures() {
		seen.Pictures = append(seen.Pictures, observePicture(t, c, r))
	}
	topics, err := c.Topics(t.Context())
	c.Must(err)
	for _, stored := range topics {
		seen.Topics = append(seen.Topics, observeTopic(t, c, stored))
	}
	for _, words := range searches {
		seen.Searches[words] = wordMatches(t, c, words)
	}
	clicks, err := c.Clicks(t.Context(), "sunset")
	c.Must(err)
	seen.Clicks = len(clicks)
	return seen
}

func observePicture(t *testing.T, c *collectiontest.Collection, r store.Record) picture {
	p := picture{
		ID: r.ID, Group: r.Group, Bytes: r.Bytes, SHA256: r.SHA256, Width: r.Width, Height: r.Height, Kept: r.File != "",
		URL: r.URL, Page: r.Page, Source: r.Source, Format: r.Format, Caption: r.Caption,
		License: r.License, Author: r.Author, Fetched: r.Fetched.Format(time.RFC3339Nano), Tags: r.Tags,
	}
	thumbnail, err := c.Thumbnail(t.Context(), r.ID)
	c.Must(err)
	if !p.Kept { // Then it is the only copy, and cannot be made again.
		p.Thumbnail = store.DigestOf(thumbnail)
	}
	texts, err := c.Texts(t.Context(), r.ID)
	c.Must(err)
	p.Texts = sortedLines(texts, func(text store.Text) []any { return []any{text.Field, text.Text} })
	return p
}

func observeTopic(t *testing.T, c *collectiontest.Collection, stored store.Topic) topic {
	settings, err := crawler.Remembered(stored)
	c.Must(err)
	labels, err := c.Labels(t.Context(), stored.ID)
	c.Must(err)
	seeds, err := c.Seeds(t.Context(), stored.ID)
	c.Must(err)
	blocked, err := c.BlockedHosts(t.Context(), stored.ID)
	c.Must(err)
	var queue []store.Entry
	c.Must(c.Store.Crawl(t.Context(), stored.ID, func(tx *store.CrawlTx) { queue = tx.EntriesAfter(0, 1000) }))
	return topic{
		Name: stored.Name, Descriptor: stored.Descriptor, Words: stored.Words, Strategy: settings.Strategy, Blocked: blocked,
		Labels: sortedLines(labels, func(l store.Label) []any { return []any{l.ImageID, l.Liked, l.Example} }),
		Seeds:  sortedLines(seeds, func(s store.Seed) []any { return []any{s.URL} }),
		Queue:  sortedLines(queue, func(e store.Entry) []any { return []any{e.URL, e.Kind, e.Depth, e.Outcome, e.Reason} }),
	}
}

func wordMatches(t *testing.T, c *collectiontest.Collection, words string) (ids []int64) {
	for hit, err := range c.Engine.All(t.Context(), search.Query{Words: words}) {
		c.Must(err)
		if hit.Match == search.MatchWords {
			ids = append(ids, hit.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func sortedLines[T any](items []T, fields func(T) []any) (lines []string) {
	for _, item := range items {
		lines = append(lines, strings.TrimSpace(fmt.Sprintln(fields(item)...)))
	}
	slices.Sort(lines)
	return lines
}
