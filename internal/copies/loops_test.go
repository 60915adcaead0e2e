package copies

import (
	"math/rand/v2"
	"testing"
)

func noisePlane(random *rand.Rand, w, h int) plane {
	p := newPlane(w, h)
	for i := range p.pix {
		p.pix[i] = float32(random.IntN(40)) // few levels, for ties
	}
	return p
}

func TestFilterWeighsRowsAndTransposes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for w := 1; w < 20; w++ { // with and without whole vectors, and a remainder
		p, k := noisePlane(random, w, 12), gaussians(0.3, 1.5, 7, 1.1, 12)
		got, weights := p.filter(k), k.weights
		for i, first := range k.firsts {
			for x := range w {
				var want float32
				for j, weight := range weights[:k.counts[i]] {
					want += weight * p.at(x, int(first)+j)
				}
				if abs(got.at(i, x)-want) > 1e-3 {
					t.Fatalf("width %d, kernel %d, column %d: got %v, want %v", w, i, x, got.at(i, x), want)
				}
			}
			weights = weights[k.counts[i]:]
		}
	}
}

func TestPeaksExceedTheirNeighboursInThreeLevels(t *testing.T) {
	const w, h, least = 61, 50, 38
	random := rand.New(rand.NewPCG(1, 2))
	levels := []plane{noisePlane(random, w, h), noisePlane(random, w, h), noisePlane(random, w, h)}
	marks, found := peaks(levels[0], levels[1], levels[2], least), 0
	for y := 1; y < h-1; y++ {
		for x := 1; x < w-1; x++ {
			value := levels[1].at(x, y)
			want := value > least && value > levels[1].at(x-1, y)
			for n := range 27 {
				want = want && value >= levels[n/9].at(x+n%3-1, y+n/3%3-1)
			}
			if got := marks[y*w+x] == 1; got != want {
				t.Fatalf("at %d,%d: got %v", x, y, got)
			}
			found += int(marks[y*w+x])
		}
	}
	if found == 0 {
		t.Error("the noise has no peak to find")
	}
}
