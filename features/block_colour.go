package features

// Colours are binned by saturation, hue and value. The least saturated ones are
// greys, whatever their hue.
const (
	colourHues        = 11
	colourSaturations = 3
	colourValues      = 3
	colourBins        = (1 + (colourSaturations-1)*colourHues) * colourValues

	// Counting uses a plain grid, in which red appears at both ends of the hues.
	hueStride        = colourValues
	saturationStride = (colourHues + 1) * hueStride
	colourGridSize   = colourSaturations * saturationStride
)

// Hues are closest from red to yellow, where skin, earth, fur and wood lie.
var (
	hueRamp        = newRamp(0, 20, 38, 55, 75, 110, 170, 210, 240, 280, 325, 360)
	saturationRamp = newRamp(0.05, 0.3, 0.75)
	valueRamp      = newRamp(0.15, 0.5, 0.9)
)

// A softColour is a colour shared among the eight grid points around it.
type softColour struct {
	corner int32
	shares [8]float32
}

// colourCorners are the offsets from softColour.corner of its shares.
var colourCorners = [8]int32{
	0, 1, hueStride, hueStride + 1,
	saturationStride, saturationStride + 1, saturationStride + hueStride, saturationStride + hueStride + 1,
}

func overallColour(c *canvas, out []float32) { c.colourHistogram(c.everywhere, out) }

func centreColour(c *canvas, out []float32) {
	copy(out, c.centreShares[:])
	toRootShares(out)
}

func borderColour(c *canvas, out []float32) {
	copy(out, c.borderShares[:])
	toRootShares(out)
}

// groundColour looks at the lower half, and most at the bottom.
func groundColour(c *canvas, out []float32) {
	c.colourHistogram(c.mapped(c.depth, func(depth float32) float32 { return max(0, 2*depth-1) }), out)
}

// edgeColour looks at the detailed parts, and so past sky and plain backdrops.
func edgeColour(c *canvas, out []float32) {
	const halfway = 8 // levels per pixel
	c.colourHistogram(c.mapped(c.edges.strength, func(root float32) float32 {
		busy := root * root / (root*root + halfway)
		return busy * busy
	}), out)
}

func (c *canvas) measureColours() {
	c.colours = withLength(c.colours, c.w*c.h)
	c.luma, c.redGreen, c.yellowBlue, c.saturation = c.newPlane(), c.newPlane(), c.newPlane(), c.newPlane()
	for y := range c.h {
		for x := range c.w {
			i := y*c.w + x
			r, g, b := c.cellColour(x, y)
			hue, saturation, value := toHSV(r, g, b)
			saturation *= value / (value + 1.0/16) // Near black, saturation is noise.
			c.colours[i].set(hueRamp.at(hue), saturationRamp.at(saturation), valueRamp.at(value))
			c.luma[i], c.redGreen[i], c.yellowBlue[i] = 0.3*r+0.59*g+0.11*b, r-g, (r+g)/2-b
			c.saturation[i] = saturation
		}
	}
}

func (c *canvas) cellColour(x, y int) (r, g, b float32) {
	at := c.picture.PixOffset(2*x+1, 2*y+1)
	upper, lower := c.picture.Pix[at:][:8], c.picture.Pix[at+c.picture.Stride:][:8]
	mean := func(i int) float32 {
		return float32(int(upper[i])+int(upper[i+4])+int(lower[i])+int(lower[i+4])) / 4
	}
	return mean(0), mean(1), mean(2)
}

func (s *softColour) set(hue, saturation, value binShare) {
	s.corner = saturation.bin*saturationStride + hue.bin*hueStride + value.bin
	pale, vivid := 1-saturation.upper, saturation.upper
	for i, share := range [4]float32{pale * (1 - hue.upper), pale * hue.upper, vivid * (1 - hue.upper), vivid * hue.upper} {
		s.shares[2*i], s.shares[2*i+1] = share*(1-value.upper), share*value.upper
	}
}

// markSubject guesses where the subject is: towards the middle, in colours that
// are commoner there than along the border.
func (c *canvas) markSubject() {
	c.colourShares(c.centre, c.centreShares[:])
	c.colourShares(c.border, c.borderShares[:])
	var standsOut [colourGridSize]float32
	for point := range standsOut {
		bin := colourBinOf(point)
		inside := c.centreShares[bin] / (c.centreShares[bin] + c.borderShares[bin] + 1e-6)
		standsOut[point] = inside * inside * inside
	}
	c.subject = c.newPlane()
	for i := range c.colours {
		colour := &c.colours[i]
		var sum float32
		for k, offset := range &colourCorners {
			sum += colour.shares[k] * standsOut[colour.corner+offset]
		}
		c.subject[i] = sum * c.centrality[i]
	}
}

func (c *canvas) colourHistogram(weights plane, out []float32) {
	c.colourShares(weights, out)
	toRootShares(out)
}

func (c *canvas) colourShares(weights plane, out []float32) {
	var grid [colourGridSize]float32
	for i, weight := range weights {
		if weight == 0 {
			continue
		}
		colour := &c.colours[i]
		for k, offset := range &colourCorners {
			grid[colour.corner+offset] += weight * colour.shares[k]
		}
	}
	clear(out)
	for point, count := range grid {
		out[colourBinOf(point)] += count
	}
	toShares(out)
}

// colourBinOf merges the grid's greys, and its two reds.
func colourBinOf(point int) int {
	saturation, hue, value := point/saturationStride, point%saturationStride/hueStride, point%hueStride
	if saturation == 0 {
		return value
	}
	return (1+(saturation-1)*colourHues+hue%colourHues)*colourValues + value
}

// toHSV takes 8-bit levels and returns degrees and two shares in [0, 1].
func toHSV(r, g, b float32) (hue, saturation, value float32) {
	brightest := max(r, g, b)
	chroma := brightest - min(r, g, b)
	switch {
	case chroma == 0:
		return 0, 0, brightest / 255
	case brightest == g:
		hue = 120 + 60*(b-r)/chroma
	case brightest == b:
		hue = 240 + 60*(r-g)/chroma
	case g >= b:
		hue = 60 * (g - b) / chroma
	default:
		hue = 360 + 60*(g-b)/chroma
	}
	return hue, chroma / brightest, brightest / 255
}
