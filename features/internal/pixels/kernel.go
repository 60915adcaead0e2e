package pixels

// unit is the sum of one new sample's weights.
const unit = 256

// A kernel says how each new sample along one axis mixes the old ones. All mix
// the same number, padded with zero weights, which keeps the loops predictable.
type kernel struct {
	taps    int
	first   []int // the first old sample of each new one
	weights []uint64
}

func (k kernel) weightsOf(i int) []uint64 { return k.weights[i*k.taps:][:k.taps] }

// newKernel weighs each old sample by its overlap with a window around the new
// one. The window is never narrower than an old sample, which makes enlarging
// linear. Positions count in 1/(2·to) of an old sample, so they are exact.
func newKernel(from, to int) kernel {
	step, width := 2*to, 2*max(from, to)
	start := func(i int) int { return min(max((2*i+1)*from-width/2, 0), from*step-width) }

	k := kernel{first: make([]int, to)}
	for i := range to {
		k.taps = max(k.taps, (start(i)%step+width+step-1)/step)
	}
	k.weights = make([]uint64, to*k.taps)
	for i := range to {
		left := start(i)
		k.first[i] = min(left/step, from-k.taps)
		// Rounding the running total keeps the sum at exactly unit.
		given := 0
		for tap := range k.taps {
			covered := min(max((k.first[i]+tap+1)*step-left, 0), width)
			total := (covered*unit + width/2) / width
			k.weights[i*k.taps+tap] = uint64(total - given)
			given = total
		}
	}
	return k
}
