package search

import (
	"cmp"
	"context"
	"slices"

	"bowerbird/internal/search/index"
)

// A Heading is an entry of the directory: a value to filter by, and the number
// of pictures that have it, counting near-duplicates once.
type Heading struct {
	Name     string `json:"name"`
	Pictures int    `json:"pictures"`
}

// Sites lists the hosts whose pages show pictures, largest first.
func (e *Engine) Sites(ctx context.Context) ([]Heading, error) { return e.headings(ctx, index.Site) }

// Tags lists the curators' tags in lower case, commonest first.
func (e *Engine) Tags(ctx context.Context) ([]Heading, error) { return e.headings(ctx, index.Tag) }

func (e *Engine) headings(ctx context.Context, facet index.Facet) (headings []Heading, err error) {
	if err := e.Index(ctx); err != nil {
		return nil, err
	}
	err = e.read(ctx, func(view *index.View) error {
		lists, err := view.Facet(ctx, facet)
		headings = countGroups(view, lists)
		return err
	})
	slices.SortStableFunc(headings, func(a, b Heading) int { return cmp.Compare(b.Pictures, a.Pictures) })
	return headings, err
}

func countGroups(view *index.View, lists []index.List) []Heading {
	slices.SortFunc(lists, func(a, b index.List) int { return cmp.Compare(a.Term, b.Term) })
	headings := []Heading{}
	countedUnder := make([]int32, len(view.Cards)) // by lead: the number of the latest heading
	for _, list := range lists {
		for id := range view.Postings(list) {
			if len(headings) == 0 || headings[len(headings)-1].Name != list.Term {
				headings = append(headings, Heading{Name: list.Term})
			}
			if lead := view.Cards[id].Lead; int(countedUnder[lead]) != len(headings) {
				countedUnder[lead] = int32(len(headings))
				headings[len(headings)-1].Pictures++
			}
		}
	}
	return headings
}
