package similar

import (
	"cmp"
	"math"
	"slices"
)

// A match is a row of a table and how similar it is to something.
type match struct {
	row        int
	similarity float32
}

// worse is a total order: of equally similar rows, the earlier one is better.
func (m match) worse(n match) bool {
	return m.similarity < n.similarity || m.similarity == n.similarity && m.row > n.row
}

// A shortlist keeps the best of the matches that are offered in ascending rows.
type shortlist struct {
	heap []match // once it is full, the worst is first
	bar  float32 // what a match must exceed
}

func newShortlist(size int) *shortlist {
	return &shortlist{heap: make([]match, 0, size), bar: float32(math.Inf(-1))}
}

func (s *shortlist) wants(similarity float32) bool { return similarity > s.bar }

// add takes a match that the list wants.
func (s *shortlist) add(m match) {
	if len(s.heap) == cap(s.heap) {
		s.heap[0] = m
		s.sink(0)
	} else {
		s.heap = append(s.heap, m)
		if len(s.heap) < cap(s.heap) {
			return
		}
		for i := len(s.heap) / 2; i >= 0; i-- {
			s.sink(i)
		}
	}
	s.bar = s.heap[0].similarity
}

func (s *shortlist) sink(i int) {
	for child := 2*i + 1; child < len(s.heap); i, child = child, 2*child+1 {
		if child+1 < len(s.heap) && s.heap[child+1].worse(s.heap[child]) {
			child++
		}
		if !s.heap[child].worse(s.heap[i]) {
			return
		}
		s.heap[i], s.heap[child] = s.heap[child], s.heap[i]
	}
}

// sorted returns the matches, best first, and ends the list's use.
func (s *shortlist) sorted() []match {
	slices.SortFunc(s.heap, func(m, n match) int {
		return cmp.Or(cmp.Compare(n.similarity, m.similarity), cmp.Compare(m.row, n.row))
	})
	return s.heap
}
