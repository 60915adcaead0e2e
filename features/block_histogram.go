package features

import "math"

const rampSteps = 512

// A ramp shares a measurement between the two bins whose centres lie on either
// side of it. With hard bins, recompression would make values jump.
type ramp struct {
	stepsPerUnit float32
	steps        [rampSteps]binShare
}

// A binShare gives upper to the bin after bin, and 1-upper to bin itself.
type binShare struct {
	bin   int32
	upper float32
}

// newRamp takes two or more ascending bin centres, none negative.
func newRamp(centres ...float32) *ramp {
	r := &ramp{stepsPerUnit: (rampSteps - 1) / centres[len(centres)-1]}
	for i := range r.steps {
		level := float32(i) / r.stepsPerUnit
		bin := limitsBelow(level, centres[1:len(centres)-1])
		upper := (level - centres[bin]) / (centres[bin+1] - centres[bin])
		r.steps[i] = binShare{int32(bin), min(max(upper, 0), 1)}
	}
	return r
}

// at looks up a level, which must not be negative.
func (r *ramp) at(level float32) binShare {
	return r.steps[lesser(int(level*r.stepsPerUnit+0.5), rampSteps-1)]
}

func (s binShare) addTo(histogram []float32, weight float32) {
	upper := weight * s.upper
	histogram[s.bin] += weight - upper
	histogram[s.bin+1] += upper
}

// toShares scales a histogram to a sum of 1, unless it is empty.
func toShares(histogram []float32) {
	var sum float32
	for _, count := range histogram {
		sum += count
	}
	if sum == 0 {
		return
	}
	for i := range histogram {
		histogram[i] /= sum
	}
}

// toRootShares makes Euclidean distance between histograms their Hellinger
// distance, in which one large bin cannot drown the rest.
func toRootShares(histogram []float32) {
	toShares(histogram)
	for i, share := range histogram {
		histogram[i] = sqrt32(share)
	}
}

func sqrt32(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// lesser and magnitude use arithmetic where the compiler would branch, as it
// does for a table's index. On texture, such branches are unpredictable.
func lesser(a, b int) int { return b + (a-b)&((a-b)>>63) }

func magnitude(v int) int { return v ^ v>>63 - v>>63 }

func abs32(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
