package copies

import "math"

// ownBlur is the blur that a sharp picture has already, as a Gaussian's sigma in pixels.
const ownBlur = 0.45

// view redraws a region as w by h pixels, mirrored if its Left is the greater.
// The result has the given blur in its own pixels whatever the scale, so that
// views of a large and a small copy can be subtracted. Image libraries offer
// neither that nor regions that begin within a pixel.
func (p plane) view(r Region, w, h int, blur float64) plane {
	sigma := func(step float64) float64 {
		return math.Sqrt(max(blur*blur*step*step-ownBlur*ownBlur, ownBlur*ownBlur))
	}
	dx, dy := r.width()/float64(w), r.height()/float64(h)
	return p.filter(gaussians(r.Top, dy, h, sigma(dy), p.h)).filter(gaussians(r.Left, dx, w, sigma(dx), p.w))
}

func (p plane) blurred(sigma float64) plane {
	return p.filter(gaussians(0, 1, p.h, sigma, p.h)).filter(gaussians(0, 1, p.w, sigma, p.w))
}

// Each of some kernels weighs consecutive rows.
type kernels struct {
	firsts, counts []int32   // of each one's rows
	weights        []float32 // one kernel's after another's
}

// gaussians returns n kernels, a step apart, for a plane with so many rows.
func gaussians(start, step float64, n int, sigma float64, rows int) kernels {
	reach := 2.7 * sigma // leaves out under 1% of the weight
	k := kernels{make([]int32, n), make([]int32, n), make([]float32, 0, n*int(2*reach+2))}
	decay := math.Exp(-1 / (sigma * sigma))
	for i := range n {
		centre := min(max(start+(float64(i)+0.5)*step-0.5, 0), float64(rows-1))
		first, last := max(int(math.Ceil(centre-reach)), 0), min(int(centre+reach), rows-1)
		// The ratio of neighbouring weights falls by a constant factor, which saves an Exp for each.
		weight, ratio, sum := 1.0, math.Exp((centre-float64(first)-0.5)/(sigma*sigma)), 0.0
		begin := len(k.weights)
		for range last - first + 1 {
			k.weights = append(k.weights, float32(weight))
			sum, weight, ratio = sum+weight, weight*ratio, ratio*decay
		}
		for j := begin; j < len(k.weights); j++ {
			k.weights[j] /= float32(sum)
		}
		k.firsts[i], k.counts[i] = int32(first), int32(len(k.weights)-begin)
	}
	return k
}
