package features

import "math/bits"

// Texture is counted as rotation-invariant uniform local binary patterns (Ojala,
// Pietikäinen and Mäenpää), jointly with their contrast.
const (
	patternKinds     = 10 // an unbroken arc of 0 to 8 brighter neighbours, or anything else
	patternContrasts = 4
	patternBins      = patternKinds * patternContrasts

	// patternNoise is how many levels brighter a neighbour may be without
	// counting, so that smooth areas have one pattern instead of random ones.
	patternNoise = 1
)

// contrastRamp bins the summed differences from the eight neighbours.
var contrastRamp = newRamp(8*2, 8*6, 8*15, 8*40)

var patternKindOf = func() (kinds [256]uint8) {
	for code := range kinds {
		ring := uint8(code)
		kinds[code] = patternKinds - 1
		if bits.OnesCount8(ring^bits.RotateLeft8(ring, 1)) <= 2 {
			kinds[code] = uint8(bits.OnesCount8(ring))
		}
	}
	return kinds
}()

// cellPatterns are the histogram bins of the two pixels on a cell's diagonal.
// Measuring the other two as well doubles the cost and ranks no better.
type cellPatterns [2]binShare

func overallPatterns(c *canvas, out []float32) { c.patternHistogram(c.everywhere, out) }

func subjectPatterns(c *canvas, out []float32) { c.patternHistogram(c.subject, out) }

func (c *canvas) patternHistogram(weights plane, out []float32) {
	for i, weight := range weights {
		c.patterns[i][0].addTo(out, weight)
		c.patterns[i][1].addTo(out, weight)
	}
	toRootShares(out)
}

func (c *canvas) measurePatterns() {
	c.patterns = withLength(c.patterns, c.w*c.h)
	for y := range 2 * c.h {
		above, row, below := c.lumaAround(y)
		cells := c.patterns[y/2*c.w:][:c.w]
		for i := range cells {
			x := 2*i + y%2
			cells[i][y%2] = patternOf(above[x:x+3], row[x:x+3], below[x:x+3])
		}
	}
}

// patternOf bins the middle pixel of a 3x3 patch.
func patternOf(a, r, b []uint8) binShare {
	ring := patternRing{middle: int(r[1])}
	ring = ring.with(a[0]).with(a[1]).with(a[2]).with(r[2]).with(b[2]).with(b[1]).with(b[0]).with(r[0])
	pattern := contrastRamp.at(float32(ring.contrast))
	pattern.bin += patternContrasts * int32(patternKindOf[uint8(ring.code)])
	return pattern
}

// A patternRing gathers a pixel's neighbours in clockwise order.
type patternRing struct{ middle, code, contrast int }

// with has no branches, because texture would make them unpredictable.
func (r patternRing) with(neighbour uint8) patternRing {
	step := int(neighbour) - r.middle
	r.code = r.code<<1 | (patternNoise-step)>>63&1
	r.contrast += magnitude(step)
	return r
}
