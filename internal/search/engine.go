// Package search ranks a collection's pictures by words, by example or sketch, or by both,
// for the command line, the API and the console alike. Words are matched with
// the pictures' text and, where a model has described them, with what they show.
//
// Only listed pictures are ever hits. A ranking is a total order that does not
// depend on the page asked for. A search first indexes whatever has changed, so
// it sees a running crawl's pictures; but LSI is fitted only by Rebuild, and
// PageRank by a query that asks for it. Nothing here runs a costly descriptor on
// more than a query's examples. Everything but clicks is derived, and Reindex
// makes it again.
package search

import (
	"context"
	"iter"
	"math"
	"runtime"
	"slices"

	"bowerbird/internal/curate"
	"bowerbird/internal/search/index"
	"bowerbird/store"
)

// An Engine searches one collection. It is safe for concurrent use.
type Engine struct {
	// Measure waits for pictures' flaws to be found. Set it before any other use.
	Measure func(ctx context.Context, ids []int64) error
	// DescribeSkipped waits for a descriptor to be run on the pictures that crawls have skipped. Set it likewise.
	DescribeSkipped func(ctx context.Context, descriptor string)

	store   *store.Store
	curator *curate.Curator
	index   *index.Index

	// turns admits one ranking per core. More would be no faster, and each holds
	// some bytes for every picture.
	turns chan struct{}

	projections projectionCache
	layouts     layoutCache
	verdicts    verdictCache
	authority   storedModel[authority]
	looks       storedModel[wordLooks]
	readers     readerFinder
}

// New returns an Engine, which loads nothing until it is used.
func New(s *store.Store, c *curate.Curator) *Engine {
	return &Engine{
		store: s, curator: c, index: index.New(s),
		turns:       make(chan struct{}, runtime.GOMAXPROCS(0)),
		projections: projectionCache{latest: map[int64]*projection{}},
		verdicts:    verdictCache{topics: map[int64]verdicts{}},
		authority:   storedModel[authority]{store: s, name: "pagerank"},
		looks:       storedModel[wordLooks]{store: s, name: "lsi"},
		readers:     readerFinder{store: s, curator: c},
	}
}

// Index brings the text index up to date. It costs little if nothing has changed.
func (e *Engine) Index(ctx context.Context) error { return e.index.Update(ctx) }

// Rebuild is Index, followed by the vectors that words are compared with, and by
// LSI if the collection has changed enough to matter to it.
func (e *Engine) Rebuild(ctx context.Context) error {
	if err := e.Index(ctx); err != nil {
		return err
	}
	if err := e.roundVectors(ctx); err != nil {
		return err
	}
	now, err := e.progress(ctx)
	if err != nil {
		return err
	}
	return e.fitLooks(ctx, now)
}

// Reindex drops all that search has derived, and derives it again. If it is
// interrupted, the next Rebuild finishes the work.
func (e *Engine) Reindex(ctx context.Context) error {
	if err := e.index.Reset(ctx); err != nil {
		return err
	}
	return e.Rebuild(ctx)
}

// Search returns one page of the pictures that match, best first.
func (e *Engine) Search(ctx context.Context, q Query) (Results, error) {
	if q.Limit == 0 {
		q.Limit = DefaultLimit
	}
	found, err := e.find(ctx, q)
	if err != nil {
		return Results{}, err
	}
	found.results.Hits, err = e.hits(ctx, found, found.picks)
	return found.results, err
}

// All yields the pictures that match, best first: every one, unless the query
// has a limit. It holds a few dozen bytes for each, and stops after an error.
func (e *Engine) All(ctx context.Context, q Query) iter.Seq2[Hit, error] {
	if q.Limit == 0 {
		q.Limit = math.MaxInt32
	}
	return func(yield func(Hit, error) bool) {
		found, err := e.find(ctx, q)
		if err != nil {
			yield(Hit{}, err)
			return
		}
		for picks := range slices.Chunk(found.picks, 500) {
			hits, err := e.hits(ctx, found, picks)
			if err != nil {
				yield(Hit{}, err)
				return
			}
			for _, hit := range hits {
				if !yield(hit, nil) {
					return
				}
			}
		}
	}
}

// hits reads the records of picks, leaving out any deleted in the meantime.
func (e *Engine) hits(ctx context.Context, found finding, picks []pick) ([]Hit, error) {
	ids := make([]int64, len(picks))
	for i, p := range picks {
		ids[i] = int64(p.id)
	}
	records, err := e.store.Records(ctx, found.topicID, ids)
	hits := make([]Hit, 0, len(records))
	for _, p := range picks {
		if len(hits) == len(records) || records[len(hits)].ID != int64(p.id) {
			continue
		}
		hit := Hit{Record: records[len(hits)], Match: MatchSimilar, Copy: p.copy, Shows: p.shows, Weak: p.weak, Shares: p.shares}
		if p.byWords {
			hit.Match, hit.Partial = MatchWords, found.partial && !p.shows
		}
		if found.scored {
			hit.Score = new(p.score)
		}
		hits = append(hits, hit)
	}
	return hits, err
}
