package similar

import (
	"cmp"
	"slices"
)

// A Query asks for the vectors that resemble Like and not Unlike.
type Query struct {
	Like, Unlike [][]float32         // projected
	Limit        int                 // the most hits wanted; 0 or less means all
	Allow        func(id int64) bool // nil allows all
}

// A Hit is one result. Score is in [0, 1], and higher is better.
type Hit struct {
	ID    int64
	Score float64
}

// Search returns the best hits first.
func (x *Index) Search(q Query) []Hit {
	if len(q.Like) == 0 {
		return nil
	}
	dots := make([]float32, x.Len())
	x.vectors.dots(dots, q.Like[0], 0)
	var hits []Hit
	for row, id := range x.ids {
		if q.Allow == nil || q.Allow(id) {
			hits = append(hits, Hit{id, min(max(float64(1+dots[row])/2, 0), 1)})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	if q.Limit > 0 {
		hits = hits[:min(q.Limit, len(hits))]
	}
	return hits
}
