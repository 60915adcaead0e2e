package copies

import "math"

// A plane is one channel of a picture, in levels from 0 to 255. Pixel i reaches
// from coordinate i to i+1.
type plane struct {
	w, h int
	pix  []float32
}

func newPlane(w, h int) plane { return plane{w, h, make([]float32, w*h)} }

func planeOf(levels []uint8, stride, w, h int) plane {
	p := newPlane(w, h)
	for y := range h {
		row := p.row(y)
		for x, level := range levels[y*stride:][:w] {
			row[x] = float32(level)
		}
	}
	return p
}

func (p plane) row(y int) []float32 { return p.pix[y*p.w:][:p.w] }
func (p plane) at(x, y int) float32 { return p.pix[y*p.w+x] }

// slope is the gradient at index i, which must not be on the plane's edge.
func (p plane) slope(i int) (dx, dy float32) {
	return (p.pix[i+1] - p.pix[i-1]) / 2, (p.pix[i+p.w] - p.pix[i-p.w]) / 2
}

// steepness is the square of the slope.
func (p plane) steepness(i int) float32 {
	dx, dy := p.slope(i)
	return dx*dx + dy*dy
}

// sample interpolates between pixels, and repeats the edges beyond them.
func (p plane) sample(x, y float64) float32 { return p.between(gapAt(x, p.w), gapAt(y, p.h)) }

// A gap is a place between two pixels of one axis.
type gap struct {
	before, after int
	share         float32 // of the way
}

func gapAt(coordinate float64, pixels int) gap {
	at := min(max(coordinate-0.5, 0), float64(pixels-1))
	return gap{int(at), min(int(at)+1, pixels-1), float32(at) - float32(int(at))}
}

func (p plane) between(x, y gap) float32 {
	upper, lower := p.pix[y.before*p.w:], p.pix[y.after*p.w:]
	return (upper[x.before]*(1-x.share)+upper[x.after]*x.share)*(1-y.share) + (lower[x.before]*(1-x.share)+lower[x.after]*x.share)*y.share
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
func abs(v float32) float32  { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// curvature returns the second derivatives at index i.
func (p plane) curvature(i int) (xx, yy, xy float32) {
	above, here, below := p.pix[i-p.w-1:][:3], p.pix[i-1:][:3], p.pix[i+p.w-1:][:3]
	return here[0] + here[2] - 2*here[1], above[1] + below[1] - 2*here[1], (above[0] + below[2] - above[2] - below[0]) / 4
}
