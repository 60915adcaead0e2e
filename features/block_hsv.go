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

type colourGrid [colourGridSize]float32

// A softColour is a colour shared among the eight grid points around it.
type softColour struct {
	corner      int32
	pale, vivid colourFace // at the saturations below and above it
}

// A colourFace is the shares of two neighbouring hues, each at two values.
type colourFace [4]float32

func (s *softColour) set(hue, saturation, value float32) {
	h, sat, v := hueRamp.at(hue), saturationRamp.at(saturation), valueRamp.at(value)
	s.corner = sat.bin*saturationStride + h.bin*hueStride + v.bin
	s.pale.set(1-sat.upper, h.upper, v.upper)
	s.vivid.set(sat.upper, h.upper, v.upper)
}

func (s *softColour) addTo(grid *colourGrid, weight float32) {
	s.pale.addTo(grid.faceAt(s.corner), weight)
	s.vivid.addTo(grid.faceAt(s.corner+saturationStride), weight)
}

// lookUp interpolates the grid at the colour.
func (s *softColour) lookUp(grid *colourGrid) float32 {
	return s.pale.lookUp(grid.faceAt(s.corner)) + s.vivid.lookUp(grid.faceAt(s.corner+saturationStride))
}

// A gridFace spans the grid points of one colourFace.
type gridFace = *[hueStride + 2]float32

func (g *colourGrid) faceAt(corner int32) gridFace { return gridFace(g[corner:]) }

func (f *colourFace) set(share, laterHue, brighter float32) {
	first, second := share*(1-laterHue), share*laterHue
	f[0], f[1], f[2], f[3] = first*(1-brighter), first*brighter, second*(1-brighter), second*brighter
}

func (f *colourFace) addTo(points gridFace, weight float32) {
	points[0] += weight * f[0]
	points[1] += weight * f[1]
	points[hueStride] += weight * f[2]
	points[hueStride+1] += weight * f[3]
}

func (f *colourFace) lookUp(points gridFace) float32 {
	return f[0]*points[0] + f[1]*points[1] + f[2]*points[hueStride] + f[3]*points[hueStride+1]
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
