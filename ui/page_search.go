package ui

import (
	"context"
	"net/http"
	"slices"

	"bowerbird/internal/search"
	"bowerbird/store"
)

const pageLength = 60

type searchPage struct {
	frame
	State    searchState
	Problem  string // with the search, which is shown in place of results
	Fresh    bool   // the collection has no pictures at all
	Lost     lostExamples
	Pad      sketchPad
	Topics   []string
	Examples []exampleChip
	Filters  []filterField
	Chips    []filterChip
	Carried  searchState // the parameters that the form has no control for

	search.Results
	Tiles                 []tile
	ByLikeness            bool   // every picture is ranked, so there is no telling how many match
	From, To              int    // the positions of the first tile and the last
	Here                  string // this page of this very ranking
	Outdated              bool   // pictures have come since that was made
	First, Previous, Next string
	Export                exportForm
}

// An exportForm offers what a search matches for download.
type exportForm struct {
	Query searchState
	Limit int // to start from; 0 is all

	Classes []string // the topics to choose from, in place of a search
}

func (c *console) searchPage(r *http.Request) (searchPage, error) {
	ctx := r.Context()
	values, lost := c.withoutLostExamples(ctx, r.URL.Query())
	p := searchPage{frame: frame{template: "search", Section: "search"}, State: searchState(values), Lost: lost}
	q, err := c.query(values)
	if err == nil {
		p.State = newSearchState(q, values["upload"])
		err = c.showResults(ctx, &p, q)
	}
	if err != nil {
		// The form stays, so that a mistake can be mended.
		p.status, p.Problem = statusOf(err), explain(err)
		if p.status >= http.StatusInternalServerError {
			return p, err
		}
	}
	p.Examples, p.Pad = exampleChips(p.State), newSketchPad(p.State)
	return p, c.showFilters(ctx, &p)
}

func (c *console) showResults(ctx context.Context, p *searchPage, q search.Query) (err error) {
	if q, err = c.withTopicsDescriptor(ctx, q); err != nil {
		return err
	}
	q.Limit, q.Patience = pageLength, pagePatience
	if p.Results, err = c.find(ctx, q); err != nil {
		return err
	}
	p.Fresh = len(p.Hits) == 0 && len(p.State.except()) == 0 && q.Offset == 0
	for i, hit := range p.Hits {
		t := hitTile(p.State, hit, q.Offset+i+1, p.Results)
		t.Why = reasonFor(hit, q)
		p.Tiles = append(p.Tiles, t)
	}
	p.From, p.To = q.Offset+1, q.Offset+len(p.Hits)
	p.First, p.Here = p.State.except().URL(), p.State.from(q.Offset, p.Results).URL()
	if q.Offset > 0 {
		p.Previous = p.State.from(q.Offset-pageLength, p.Results).URL()
	}
	if p.More {
		p.Next = p.State.from(q.Offset+pageLength, p.Results).URL()
	}
	p.Export.Query = p.State.with("descriptor", q.Descriptor)
	p.ByLikeness = q.ByLooks()
	if p.ByLikeness {
		p.Export.Limit = q.Offset + len(p.Hits)
	}
	p.Outdated, err = c.hasNewer(ctx, q.Through)
	return err
}

// hasNewer reports whether a ranking that ends with some picture leaves newer ones out.
func (c *console) hasNewer(ctx context.Context, through int64) (bool, error) {
	if through == 0 {
		return false, nil
	}
	newest, err := c.find(ctx, search.Query{Limit: 1, Duplicates: true})
	return len(newest.Hits) > 0 && newest.Hits[0].ID > through, err
}

// withTopicsDescriptor has a page compare examples by the descriptor that all
// topics use, if they agree: crawls have stored its vectors, and no others.
// Without topics, it is the one that the pictures were added with.
func (c *console) withTopicsDescriptor(ctx context.Context, q search.Query) (search.Query, error) {
	if q.Descriptor != "" || len(q.Like)+len(q.Unlike) == 0 {
		return q, nil
	}
	topics, err := c.collection.Topics(ctx)
	if err == nil && len(topics) == 0 {
		q.Descriptor, err = c.collection.CommonestDescriptor(ctx)
	}
	agree := len(topics) > 0 && !slices.ContainsFunc(topics, func(t store.Topic) bool { return t.Descriptor != topics[0].Descriptor })
	if agree {
		q.Descriptor = topics[0].Descriptor
	}
	return q, err
}

// Corrected returns the URL of the same search with the words that the results suggest.
func (p searchPage) Corrected() string { return p.State.except("q").with("q", p.DidYouMean).URL() }

// HasWeak reports whether the page shows hits that the total does not count.
func (p searchPage) HasWeak() bool {
	return slices.ContainsFunc(p.Hits, func(h search.Hit) bool { return h.Weak })
}
