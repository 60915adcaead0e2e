package topic

import (
	"math"
	"slices"
	"testing"
)

func TestClosedFormEqualsLeavingOut(t *testing.T) {
	w := newWorld(blockSize)
	e := Examples{w.of(wanted, 5), w.others(5), w.others(5)}
	space := w.space(t, e)
	s := newSample(space, e)
	s.measureKernels(slices.Repeat([]float32{1}, space.Dimensions()))
	if _, err := fitRidge(s, s.anchors); err != nil {
		t.Fatal(err)
	}
	for i, closedForm := range predictions(s.anchors) {
		r, err := fitRidge(s, slices.Concat(s.anchors[:i], s.anchors[i+1:]))
		if err != nil {
			t.Fatal(err)
		}
		if want := r.predict(s.anchors[i].projected); math.Abs(closedForm-want) > 1e-6 {
			t.Errorf("anchor %d: %v in closed form, %v when left out", i, closedForm, want)
		}
	}
}

func TestAxisScalesFavourWhatSeparates(t *testing.T) {
	var likes, negatives []*picture
	for i := range 20 {
		either := float32(i%2*2 - 1)
		likes = append(likes, &picture{projected: newPoint([]float32{1, either})})
		negatives = append(negatives, &picture{projected: newPoint([]float32{-1, either})})
	}
	if scales := axisScales(likes, negatives, slices.Concat(likes, negatives)); scales[0] <= 1 || scales[1] >= 1 {
		t.Errorf("scales %v, want the first stretched and the second shrunk", scales)
	}
}
