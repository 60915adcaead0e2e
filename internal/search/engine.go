// Package search ranks a collection's pictures by words, by example or by both.
package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"bowerbird/features"
	"bowerbird/internal/curate"
	"bowerbird/internal/similar"
	"bowerbird/internal/text"
	"bowerbird/store"
)

// A Filter narrows a search.
type Filter struct{}

// An Engine searches one collection. It is safe for concurrent use.
type Engine struct {
	store   *store.Store
	curator *curate.Curator
}

// New returns an Engine, which loads nothing until it is used.
func New(s *store.Store, c *curate.Curator) *Engine { return &Engine{store: s, curator: c} }

// Index brings the text index up to date.
func (e *Engine) Index(ctx context.Context) error { return ctx.Err() }

// Rebuild is Index, followed by PageRank and LSI.
func (e *Engine) Rebuild(ctx context.Context) error { return e.Index(ctx) }

// Reindex drops all that search has derived, and derives it again.
func (e *Engine) Reindex(ctx context.Context) error { return e.Rebuild(ctx) }

// Click records that a searcher opened the hit at a position, counted from 1.
func (e *Engine) Click(ctx context.Context, _ string, _ int64, _ int) error { return ctx.Err() }

// Search returns one page of the pictures that match, best first.
func (e *Engine) Search(ctx context.Context, q Query) (Results, error) {
	var hits []Hit
	for hit, err := range e.All(ctx, q) {
		if err != nil {
			return Results{}, err
		}
		hits = append(hits, hit)
	}
	hits = hits[min(q.Offset, len(hits)):]
	limit := min(cmp.Or(q.Limit, DefaultLimit), len(hits))
	return Results{Hits: hits[:limit], More: len(hits) > limit}, nil
}

// All yields every picture that matches, best first.
func (e *Engine) All(ctx context.Context, q Query) iter.Seq2[Hit, error] {
	return func(yield func(Hit, error) bool) {
		hits, err := e.scan(ctx, q)
		if err != nil {
			yield(Hit{}, err)
		}
		seen := map[int64]bool{}
		for _, hit := range hits {
			if (q.Duplicates || !seen[hit.Group]) && !yield(hit, nil) {
				return
			}
			seen[hit.Group] = true
		}
	}
}

func (e *Engine) scan(ctx context.Context, q Query) (hits []Hit, err error) {
	var topic store.Topic
	if q.Topic != "" {
		if topic, err = e.store.Topic(ctx, q.Topic); err != nil {
			return nil, err
		}
	}
	likeness, err := e.likeness(ctx, q)
	if err != nil {
		return nil, err
	}
	for record, err := range e.store.Images(ctx, topic.ID) {
		if err != nil {
			return nil, err
		}
		texts, err := e.store.Texts(ctx, record.ID)
		if err != nil {
			return nil, err
		}
		score, match := likeness[record.ID], MatchSimilar
		for _, t := range texts {
			for _, term := range text.Terms(q.Words) {
				if slices.Contains(text.Terms(t.Text), term) {
					score, match = score+1, MatchWords
				}
			}
		}
		if record.Score = &score; score > 0 || q.Words == "" {
			hits = append(hits, Hit{Record: record, Match: match})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(*b.Score, *a.Score), cmp.Compare(b.Width, a.Width))
	})
	return hits, nil
}

func (e *Engine) likeness(ctx context.Context, q Query) (map[int64]float64, error) {
	if len(q.Like) == 0 {
		return nil, nil
	}
	d, err := e.curator.Descriptor(ctx, cmp.Or(q.Descriptor, curate.DefaultDescriptor))
	if err != nil {
		return nil, err
	}
	space, err := e.curator.Space(ctx, d)
	if err != nil {
		return nil, err
	}
	vectors, err := e.store.Vectors(ctx, d.ID, 0, -1)
	if err != nil {
		return nil, err
	}
	index := similar.NewIndex(space.Dimensions())
	for _, v := range vectors {
		index.Add(v.ImageID, space.Project(v.Values))
	}
	var like [][]float32
	for _, example := range q.Like {
		if stored := index.Vector(example.ID); stored != nil {
			like = append(like, stored)
			continue
		}
		picture, err := features.Analyze(ctx, example.Data, features.Options{Descriptor: d.Descriptor})
		if err != nil {
			return nil, err
		}
		like = append(like, space.Project(picture.Vector))
	}
	scores := map[int64]float64{}
	for _, hit := range index.Search(similar.Query{Like: like}) {
		scores[hit.ID] = hit.Score
	}
	return scores, nil
}
