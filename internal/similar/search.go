package similar

import (
	"math"
	"slices"
)

const (
	// poolSize is how many of the nearest vectors diffusion reorders. Its cost
	// grows with the square; 300 lost two points of mean average precision.
	poolSize = 400

	// copySimilarity is reached by a resized or recompressed copy of a picture.
	copySimilarity = 0.97

	// scanRows is how many rows stay in the cache while every example visits them.
	scanRows = 1024
)

// A Query asks for the vectors that resemble any of Like and none of Unlike.
type Query struct {
	Like, Unlike [][]float32 // projected
	Limit        int         // the most hits wanted; 0 or less means all

	// Allow filters the hits; nil allows all. It is called on the searching
	// goroutine, at most once for an id, and only for ids that could be hits.
	Allow func(id int64) bool
}

// A Hit is one result.
type Hit struct {
	ID int64

	// Score never rises down a ranking. It is 1 for a copy of an example, and
	// about 0.5 among unrelated pictures.
	Score float64
}

// Search returns the best hits first, and none if there are no examples. Near
// copies of an example come first of all. It panics if a vector of the query
// has the wrong length.
func (x *Index) Search(q Query) []Hit {
	for _, vector := range slices.Concat(q.Like, q.Unlike) {
		x.mustFit(vector)
	}
	if len(q.Like) == 0 || x.Len() == 0 {
		return nil
	}
	limit := x.Len()
	if q.Limit > 0 {
		limit = min(limit, q.Limit)
	}
	ranking := x.nearest(q, max(limit, poolSize))
	x.reorder(ranking[:min(poolSize, len(ranking))], q)

	hits := make([]Hit, min(limit, len(ranking)))
	for i := range hits {
		hits[i] = Hit{ID: x.ids[ranking[i].row], Score: score(ranking[i].similarity)}
	}
	return hits
}

// score maps similarities from 0 to 1 onto 0.5 to 1, and all lower ones, which
// a penalty can take below -1, onto 0 to 0.5.
func score(similarity float32) float64 {
	s := float64(similarity)
	if s < 0 {
		return math.Exp(s) / 2
	}
	return min((1+s)/2, 1)
}

// nearest scans every row for the count that are most similar to the query.
func (x *Index) nearest(q Query, count int) []match {
	best := newShortlist(count)
	likes, unlikes := newProbes(q.Like), newProbes(q.Unlike)
	var like, unlike, scratch [scanRows]float32
	for first := 0; first < x.Len(); first += scanRows {
		n := min(scanRows, x.Len()-first)
		x.vectors.bestDots(like[:n], scratch[:n], likes, first)
		if len(unlikes) > 0 {
			x.vectors.bestDots(unlike[:n], scratch[:n], unlikes, first)
			for i := range n {
				like[i] -= penalty(like[i], unlike[i])
			}
		}
		for i, similarity := range like[:n] {
			if best.wants(similarity) && (q.Allow == nil || q.Allow(x.ids[first+i])) {
				best.add(match{row: first + i, similarity: similarity})
			}
		}
	}
	return best.sorted()
}

// penalty is for being more similar to a counter-example than to any example.
// It fades quickly with distance: counter-examples are usually near misses, and
// a flat penalty threw out more good pictures than bad ones.
func penalty(like, unlike float32) float32 {
	if unlike <= max(like, 0) {
		return 0
	}
	return 2 * (unlike - like) * unlike * unlike * unlike * unlike
}

// reorder sorts the pool by diffusion from the examples, except for the copies
// at its head. Rows move and similarities stay, so scores keep their scale and
// still fall from the pool into the rest of the ranking.
func (x *Index) reorder(pool []match, q Query) {
	vectors := x.vectors.subset(pool)
	heat := newGraph(vectors).diffuse(sources(vectors, q))

	hottest := newShortlist(len(pool))
	for i, m := range pool {
		if m.similarity < copySimilarity {
			hottest.add(match{row: i, similarity: heat[i]})
		}
	}
	order, before := hottest.sorted(), slices.Clone(pool)
	for i, m := range order {
		pool[len(pool)-len(order)+i].row = before[m.row].row
	}
}
