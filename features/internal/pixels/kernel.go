package pixels

import lru "github.com/hashicorp/golang-lru/v2"

// unit is the sum of one new sample's weights.
const unit = 256

// A triple weighs three neighbouring old samples. One is enough to shrink by up
// to two, which is all that is left to do after a JPEG's scaled decoding.
// Samples past the end of the axis have weight zero. blend_cgo.go repeats the layout.
type triple struct {
	first   int
	weights [3]uint64
}

// A kernel says how each new sample along one axis mixes the old ones.
type kernel struct {
	triples   []triple
	perSample int
}

func (k kernel) triplesOf(i int) []triple { return k.triples[i*k.perSample:][:k.perSample] }

// recentKernels are by old and new length. Most pictures have one of a few sizes.
var recentKernels, _ = lru.New[[2]int, kernel](32)

func kernelFor(from, to int) kernel {
	k, known := recentKernels.Get([2]int{from, to})
	if !known {
		k = newKernel(from, to)
		recentKernels.Add([2]int{from, to}, k)
	}
	return k
}

// newKernel weighs each old sample by its overlap with a window around the new
// one. The window is never narrower than an old sample, which makes enlarging
// linear. Positions count in 1/(2·to) of an old sample, so they are exact.
func newKernel(from, to int) kernel {
	step, width := 2*to, 2*max(from, to)
	taps := 1 + (width+step-1)/step
	k := kernel{perSample: (taps + 2) / 3}
	k.triples = make([]triple, to*k.perSample)
	for i := range to {
		left := min(max((2*i+1)*from-width/2, 0), from*step-width)
		old, given := left/step, 0
		for j := range k.perSample {
			t := &k.triples[i*k.perSample+j]
			t.first = min(old, from-1)
			for tap := range t.weights {
				// Rounding the running total keeps the sum at exactly unit.
				old++
				total := (min(old*step-left, width)*unit + width/2) / width
				t.weights[tap], given = uint64(total-given), total
			}
		}
	}
	return k
}
