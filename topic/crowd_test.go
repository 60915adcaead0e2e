package topic

import (
	"slices"
	"testing"
)

func TestCrowdDrawsAKindTogether(t *testing.T) {
	w := newWorld(blockSize)
	e := Examples{Like: w.of(wanted, 2), Background: w.mixed(fullCrowd, 0.1)}
	s := newSample(w.space(t, e), e)
	a, b := s.given[liked][0], s.given[liked][1]
	before := a.projected.squaredDistance(b.projected)
	fitCrowd(s)
	if after := a.projected.squaredDistance(b.projected); after > 0.8*before {
		t.Errorf("two of a kind were %.2f apart, and are still %.2f", before, after)
	}
}

func TestNeighboursAreTheNearestThatAreNotCopies(t *testing.T) {
	var c crowd
	for _, v := range []float32{12, 3, 9, 0.01, 1, 11, 5, 7, 0, 2, 10, 8, 4, 6} {
		c = append(c, newPoint([]float32{v}))
	}
	if got := slices.Concat(c.neighbours(newPoint([]float32{0}))...); !slices.Equal(got, []float32{1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("neighbours %v", got)
	}
}
