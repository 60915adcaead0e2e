package features

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// canvasSide is the size at which a square picture needs no resampling.
const canvasSide = 82

// patched is a dull blue picture, with red where inside says so.
func patched(inside func(x, y float64) bool) *image.NRGBA {
	return painted(canvasSide, canvasSide, func(x, y float64) (r, g, b float64) {
		if inside(x, y) {
			return 220, 40, 30
		}
		return 70, 90, 140
	})
}

func grey(level func(x, y float64) float64) *image.NRGBA {
	return painted(canvasSide, canvasSide, func(x, y float64) (r, g, b float64) {
		return level(x, y), level(x, y), level(x, y)
	})
}

func stripes(_, y float64) float64 { return 128 + 60*math.Sin(70*y) }
func dots(x, y float64) float64    { return 128 + 60*math.Sin(70*x)*math.Sin(70*y) }

// ball is a red disc with one pattern on a green ground with another.
func ball(pattern, ground func(x, y float64) float64) *image.NRGBA {
	return painted(canvasSide, canvasSide, func(x, y float64) (r, g, b float64) {
		if math.Hypot(x-0.5, y-0.5) < 0.3 {
			return 1.3 * pattern(x, y), 0.4 * pattern(x, y), 0.3 * pattern(x, y)
		}
		return 0.4 * ground(x, y), 0.7 * ground(x, y), 0.3 * ground(x, y)
	})
}

// Each block must tell a picture from one that differs in what the block is
// for, and must care far less about some other change.
func TestClassicBlocks(t *testing.T) {
	var (
		plain   = patched(func(_, _ float64) bool { return false })
		middle  = patched(func(x, y float64) bool { return math.Hypot(x-0.5, y-0.5) < 0.2 })
		corner  = patched(func(x, y float64) bool { return math.Hypot(x-0.8, y-0.8) < 0.2 })
		top     = patched(func(_, y float64) bool { return y < 0.1 })
		bottom  = patched(func(_, y float64) bool { return y > 0.9 })
		striped = grey(stripes)
		dotted  = grey(dots)
	)
	cases := map[string]struct{ picture, same, different *image.NRGBA }{
		"colour":          {middle, corner, plain},
		"centre colour":   {plain, top, middle},
		"border colour":   {plain, middle, top},
		"ground colour":   {plain, top, bottom},
		"texture":         {striped, imaging.Rotate90(striped), dotted},
		"subject texture": {ball(stripes, stripes), ball(stripes, dots), ball(dots, stripes)},
		"edge directions": {striped, imaging.AdjustContrast(striped, -40), imaging.Rotate90(striped)},
		"centre tone":     {plain, top, middle},
		"subject shading": {ball(stripes, stripes), ball(stripes, dots), ball(dots, stripes)},
		"layout":          {corner, imaging.FlipH(corner), imaging.FlipV(corner)},
		"grain":           {striped, imaging.AdjustBrightness(striped, 15), dotted},
	}
	for _, row := range classicBlocks {
		t.Run(row.Name, func(t *testing.T) {
			c, ok := cases[row.Name]
			if !ok {
				t.Fatal("the block has no case")
			}
			measure := func(picture *image.NRGBA) []float32 {
				return blockTable[*canvas]{row}.measure(newCanvas(picture))
			}
			same := squaredGap(measure(c.picture), measure(c.same))
			different := squaredGap(measure(c.picture), measure(c.different))
			if different < 0.1 || same > different/4 {
				t.Errorf("the block moved by %.3f for what it is for, and by %.3f for what it is not", different, same)
			}
		})
	}
}

func TestHSVHistogramBins(t *testing.T) {
	for _, c := range []struct {
		name    string
		r, g, b float64
		bin     int
	}{
		{"black", 0, 0, 0, 0},
		{"white", 255, 255, 255, 2},
		{"red", 255, 0, 0, 8},
		{"crimson, across 0 degrees", 255, 0, 60, 8},
		{"dark green", 0, 100, 0, 3*9 + 2*3 + 1},
		{"pale blue", 150, 150, 255, 5*9 + 1*3 + 2},
	} {
		histogram := make([]float32, paperBins)
		hsvHistogram(painted(2, 2, func(_, _ float64) (r, g, b float64) { return c.r, c.g, c.b }), histogram)
		if got := slices.Index(histogram, 1); got != c.bin {
			t.Errorf("%s is in bin %d, want %d", c.name, got, c.bin)
		}
	}
}

func TestCumulativeHistograms(t *testing.T) {
	halfBlack := grey(func(x, _ float64) float64 { return 255 * math.Round(x) })
	got := make([]float32, 3*cumulativeBins)
	cumulativeHistograms(halfBlack, got)
	want := slices.Concat(slices.Repeat([]float32{1}, 2*cumulativeBins), slices.Repeat([]float32{0.5}, cumulativeBins-1), []float32{1})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGreyWorldHistogramRemovesACast(t *testing.T) {
	lamplit := painted(canvasSide, canvasSide, func(x, y float64) (r, g, b float64) {
		return 1.2 * stripes(x, y), stripes(x, y), 0.7 * stripes(x, y)
	})
	histogram := make([]float32, paperBins)
	greyWorldHistogram(lamplit, histogram)
	for bin, share := range histogram {
		if saturation := bin / 3 % 3; saturation > 0 && share > 0 {
			t.Errorf("%.2f of the picture is still coloured, in bin %d", share, bin)
		}
	}
}

func TestRampSharesBetweenCentres(t *testing.T) {
	r := newRamp(2, 4, 10)
	for level, want := range map[float32][]float32{0: {1, 0, 0}, 3: {0.5, 0.5, 0}, 8.5: {0, 0.25, 0.75}, 99: {0, 0, 1}} {
		got := make([]float32, 3)
		r.at(level).addTo(got, 1)
		if !cmp.Equal(got, want, cmpopts.EquateApprox(0, 0.01)) {
			t.Errorf("%v is shared as %v, want %v", level, got, want)
		}
	}
}

func TestLogCovarianceOfEqualTraits(t *testing.T) {
	c := newCanvas(grey(stripes))
	sign := c.newPlane()
	for i, depth := range c.depth {
		sign[i] = float32(math.Copysign(1, float64(depth-0.5)))
	}
	got := make([]float32, triangle(2))
	c.logCovariance([]plane{sign, sign}, c.everywhere, got)

	// The covariance is all ones: its eigenvalues are 2 and 0, along the diagonals.
	large, small := float32(math.Log(2+varianceFloor)), float32(math.Log(varianceFloor))
	want := []float32{(large + small) / 2, (large - small) / math.Sqrt2, (large + small) / 2}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Error(diff)
	}
}
