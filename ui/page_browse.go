package ui

import (
	"net/http"

	"bowerbird/internal/search"
	"bowerbird/store"
)

// The first headings of each kind are shown with pictures, and the rest by name.
const (
	shownShelves = 12
	namedShelves = 1000
	coverLength  = 3
)

type browsePage struct {
	frame
	Aisles []aisle // none if there is nothing to browse
}

// An aisle holds the headings of one kind.
type aisle struct {
	Title, Parameter string
	Empty            string // what to say if there are none
	Shelves          []shelf
	Rest             []search.Heading
	Unnamed          int
}

type shelf struct {
	search.Heading
	Cover []store.Record
}

func (c *console) browsePage(r *http.Request) (browsePage, error) {
	p := browsePage{frame: frame{template: "browse", Section: "browse"}}
	d, err := c.directory(r)
	if err != nil || len(d.Topics)+len(d.Sites)+len(d.Tags) == 0 {
		return p, err
	}
	p.Aisles = []aisle{
		{Title: "Topics", Parameter: "topic", Rest: d.Topics, Empty: "No topics yet. A topic gathers the pictures that look like your examples."},
		{Title: "Sites", Parameter: "site", Rest: d.Sites, Empty: "No sites yet. They appear here as a crawl finds pictures on them."},
		{Title: "Tags", Parameter: "tag", Rest: d.Tags, Empty: "No tags yet. Open a picture to give it some."},
	}
	for i := 0; i < len(p.Aisles) && err == nil; i++ {
		err = c.stock(r, &p.Aisles[i])
	}
	return p, err
}

// stock moves an aisle's first headings onto shelves.
func (c *console) stock(r *http.Request, a *aisle) error {
	for ; len(a.Rest) > 0 && len(a.Shelves) < shownShelves; a.Rest = a.Rest[1:] {
		cover, err := c.cover(r, a.Parameter, a.Rest[0].Name)
		if err != nil {
			return err
		}
		a.Shelves = append(a.Shelves, shelf{a.Rest[0], cover})
	}
	if len(a.Rest) > namedShelves {
		a.Rest, a.Unnamed = a.Rest[:namedShelves], len(a.Rest)-namedShelves
	}
	return nil
}

// cover returns the first few pictures that pass one filter.
func (c *console) cover(r *http.Request, parameter, value string) ([]store.Record, error) {
	q, err := search.ParseValues(map[string][]string{parameter: {value}})
	if err != nil {
		return nil, err
	}
	q.Limit = coverLength
	results, err := c.find(r.Context(), q)
	return recordsOf(results.Hits), err
}

func recordsOf(hits []search.Hit) []store.Record {
	records := make([]store.Record, len(hits))
	for i, hit := range hits {
		records[i] = hit.Record
	}
	return records
}
