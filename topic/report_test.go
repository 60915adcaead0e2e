package topic

import (
	"math"
	"slices"
	"testing"
)

func TestReportFindsMistakes(t *testing.T) {
	w := newWorld(blockSize)
	e := Examples{w.of(wanted, 20), w.others(40), w.mixed(200, 0.3)}
	if r := w.fit(t, e).Report(); len(r.SuspectLikes)+len(r.SuspectUnlikes) > 0 || min(r.Precision, r.Recall) < 0.95 {
		t.Errorf("with right labels: %+v", r)
	}
	e.Like[7], e.Unlike[31] = e.Unlike[31], e.Like[7]
	r := w.fit(t, e).Report()
	if !slices.Equal(r.SuspectLikes, []int{7}) || !slices.Equal(r.SuspectUnlikes, []int{31}) {
		t.Errorf("suspects %v and %v, want [7] and [31]", r.SuspectLikes, r.SuspectUnlikes)
	}
	if r.Precision != 0.95 || r.Recall != 0.95 {
		t.Errorf("precision %v and recall %v, want 19 of 20 each", r.Precision, r.Recall)
	}
}

func TestReportSharesOutTheBlocks(t *testing.T) {
	w := newWorld(blockSize)
	for name, e := range map[string]Examples{
		"one example":      {Like: w.of(wanted, 1)},
		"counter-examples": {Like: w.of(wanted, 30), Unlike: w.others(60)},
	} {
		blocks := w.fit(t, e).Report().Blocks
		if sum := blocks[0].Share + blocks[1].Share + blocks[2].Share; !(math.Abs(sum-1) < 1e-9) {
			t.Errorf("%s: shares add up to %v", name, sum)
		}
		if last := blocks[2]; len(e.Unlike) > 0 && (last.Name != "noise" || last.Share > 0.1) {
			t.Errorf("%s: noise counts in %+v", name, blocks)
		}
	}
}

func TestEstimate(t *testing.T) {
	likes := []float64{0.9, 0.8, 0.4, 0.1}
	withCounter := heldOut{Like: likes, Unlike: []float64{0.6, 0.2, 0.1, 0}, Background: []float64{0.7}}
	for name, c := range map[string]struct {
		scores                       heldOut
		threshold, precision, recall float64
	}{
		"everything":          {withCounter, 0, 0.5, 1},
		"at a score":          {withCounter, 0.4, 0.75, 0.75},
		"strict":              {withCounter, 0.7, 1, 0.5},
		"nothing":             {withCounter, 0.95, 0, 0},
		"no counter-examples": {heldOut{Like: likes, Background: []float64{0.7, 0.3}}, 0.5, 0.8, 0.5},
	} {
		m := Model{fit: fitted{HeldOut: c.scores}}
		if precision, recall := m.Estimate(c.threshold); math.Abs(precision-c.precision) > 1e-9 || recall != c.recall {
			t.Errorf("%s: precision %v and recall %v, want %v and %v", name, precision, recall, c.precision, c.recall)
		}
	}
}
