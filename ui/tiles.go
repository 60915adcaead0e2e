package ui

import (
	"fmt"
	"slices"
	"strconv"

	"bowerbird/internal/search"
	"bowerbird/store"
)

// A tile is a picture in a grid. All but the record and its link may be empty.
type tile struct {
	store.Record
	Link, More, Less string
	Position         int    // in a search, from 1
	Why              *badge // it is a hit, unless its text says so
}

type badge struct{ Name, Hint string }

func tilesOf(records []store.Record) []tile {
	tiles := make([]tile, len(records))
	for i, r := range records {
		tiles[i] = tile{Record: r, Link: fmt.Sprintf("/images/%d", r.ID)}
	}
	return tiles
}

func hitTile(s searchState, hit search.Hit, position int, found search.Results) tile {
	id := strconv.FormatInt(hit.ID, 10)
	return tile{
		Record: hit.Record, Position: position,
		Link: s.hitURL(hit.ID, position, found),
		More: s.without("unlike", id).with("like", id).URL(),
		Less: s.without("like", id).with("unlike", id).URL(),
	}
}

// reasonFor returns nil for a hit that needs no explaining.
func reasonFor(hit search.Hit, q search.Query) *badge {
	switch {
	case hit.Copy && !slices.ContainsFunc(q.Like, func(x search.Example) bool { return x.ID == hit.ID }):
		return &badge{"Copy", "It is a copy of the example, and not only similar"}
	case hit.Weak && hit.Match == search.MatchWords:
		return &badge{"Weak match", "Its text has only some of the words, and it does not clearly show them"}
	case hit.Weak:
		return &badge{"Weak match", "Its text lacks the words, and it does not clearly show them"}
	case hit.Match == search.MatchWords:
		return nil
	case hit.Shows:
		return &badge{"Shows it", "Its text lacks the words, but the picture shows what they say"}
	case q.HasWords() && !q.ByLooks():
		return &badge{"Look-alike", "Its text lacks the words, but it looks like pictures that have them"}
	}
	return nil
}
