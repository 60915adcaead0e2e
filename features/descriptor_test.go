package features

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var builtInDescriptors = []Descriptor{Classic(), Paper()}

// goldenDigests hold each block's digest for landscape(240, 160, 0). Stored
// vectors outlive the program, so never edit an entry: raise the descriptor's
// version and add one.
var goldenDigests = map[string][]float64{
	"classic/1": {-0.430, -0.373, -0.503, -0.638, 5.510, 5.761, 3.221, 0.843, -1.918, -1.631, -2.170},
	"paper/1":   {2.156, 3.351, 2.447},
}

func TestVectorsChangeOnlyWithTheVersion(t *testing.T) {
	for _, d := range builtInDescriptors {
		vector := described(t, d, landscape(240, 160, 0))
		var digests []float64
		for _, b := range d.Blocks() {
			digests, vector = append(digests, digest(vector[:b.Size])), vector[b.Size:]
		}
		key := d.Name() + "/" + d.Version()
		// The margin allows for fused multiply-adds.
		if !cmp.Equal(digests, goldenDigests[key], cmpopts.EquateApprox(0, 0.01)) {
			t.Errorf("%s has digests %.3f, want %.3f; a changed descriptor needs a new version", key, digests, goldenDigests[key])
		}
	}
}

// digest depends on every value and on their order.
func digest(values []float32) float64 {
	var sum float64
	for i, v := range values {
		sum += float64(v) * math.Cos(float64(i*i))
	}
	return sum
}

func TestDescribeTakesAnySize(t *testing.T) {
	for _, d := range builtInDescriptors {
		for _, size := range []image.Point{{1, 1}, {2, 3}, {1, 900}, {900, 1}, {64, 64}, {700, 500}} {
			for _, picture := range []*image.NRGBA{landscape(size.X, size.Y, 0), imaging.New(size.X, size.Y, color.Black)} {
				if err := checkSample(d.Blocks(), [][]float32{described(t, d, picture)}); err != nil {
					t.Errorf("%s at %v: %v", d.Name(), size, err)
				}
			}
		}
	}
}

func TestDescribeDependsOnlyOnThePixels(t *testing.T) {
	part := landscape(300, 200, 0).SubImage(image.Rect(30, 20, 250, 180)).(*image.NRGBA)
	for _, d := range builtInDescriptors {
		want := described(t, d, imaging.Clone(part))
		described(t, d, landscape(90, 256, 1)) // dirties any reused buffers
		if !slices.Equal(described(t, d, part), want) {
			t.Errorf("%s: a part of a picture differs from its copy", d.Name())
		}
	}
}

func TestDescribeRefuses(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, d := range builtInDescriptors {
		if _, err := d.Describe(t.Context(), new(image.NRGBA)); err == nil {
			t.Errorf("%s described an empty picture", d.Name())
		}
		if _, err := d.Describe(cancelled, landscape(8, 8, 0)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", d.Name(), err)
		}
	}
}

func TestCopiesStayClose(t *testing.T) {
	original := landscape(256, 171, 0)
	copies := map[string]*image.NRGBA{
		"thumbnail": recompressed(t, imaging.Resize(original, 180, 0, imaging.Lanczos)),
		"mirrored":  imaging.FlipH(original),
	}
	for _, d := range builtInDescriptors {
		vector := described(t, d, original)
		recoloured := squaredGap(vector, described(t, d, landscape(256, 171, 1)))
		for name, picture := range copies {
			if gap := squaredGap(vector, described(t, d, picture)); gap > recoloured/5 {
				t.Errorf("%s: the %s copy is %.3f away, a recoloured picture %.3f", d.Name(), name, gap, recoloured)
			}
		}
	}
}

func described(t *testing.T, d Descriptor, picture *image.NRGBA) []float32 {
	t.Helper()
	vector, err := d.Describe(t.Context(), picture)
	if err != nil {
		t.Fatal(err)
	}
	return vector
}

func recompressed(t *testing.T, picture image.Image) *image.NRGBA {
	t.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 80}); err != nil {
		t.Fatal(err)
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return imaging.Clone(decoded)
}

func squaredGap(a, b []float32) float64 {
	var sum float64
	for i := range a {
		sum += float64((a[i] - b[i]) * (a[i] - b[i]))
	}
	return sum
}

// landscape is a picture made by a formula, so it can be had at any size: a
// sky, a rippled field and a shaded ball whose colour depends on tint.
func landscape(w, h int, tint float64) *image.NRGBA {
	return painted(w, h, func(x, y float64) (r, g, b float64) {
		if d := math.Hypot(x-0.4, (y-0.5)*2/3); d < 0.17 {
			return 240 - 500*d - 150*tint, 60 + 30*math.Sin(60*d), 40 + 200*tint
		}
		if y < 0.45+0.05*math.Sin(7*x) {
			return 110 + 150*y, 160 + 100*y, 235
		}
		ripple := 35 * math.Sin(70*x+9*math.Sin(20*y)) * math.Cos(50*y)
		return 80 + ripple, 170 - 60*y + ripple, 55 + ripple/2
	})
}

// painted calls colour with coordinates in [0, 1].
func painted(w, h int, colour func(x, y float64) (r, g, b float64)) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, w, h))
	level := func(v float64) uint8 { return uint8(min(max(v+0.5, 0), 255)) }
	for y := range h {
		for x := range w {
			r, g, b := colour((float64(x)+0.5)/float64(w), (float64(y)+0.5)/float64(h))
			picture.SetNRGBA(x, y, color.NRGBA{level(r), level(g), level(b), 255})
		}
	}
	return picture
}

func BenchmarkDescribe(b *testing.B) {
	picture := landscape(256, 171, 0)
	for _, d := range builtInDescriptors {
		b.Run(d.Name(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := d.Describe(b.Context(), picture); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
