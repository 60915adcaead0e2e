package features_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"bowerbird/features"
	"bowerbird/features/internal/decode/sample"
	"bowerbird/internal/demo/scene"
)

// probe is a descriptor that runs a test's function.
type probe struct {
	features.Descriptor
	minSide  int
	describe func(*image.NRGBA) ([]float32, error)
}

func (probe) Name() string   { return "probe" }
func (p probe) MinSide() int { return p.minSide }

func (p probe) Describe(_ context.Context, picture *image.NRGBA) ([]float32, error) {
	return p.describe(picture)
}

func TestThumbnailAndDescriptorGetTheirSizes(t *testing.T) {
	measure := func(m *image.NRGBA) ([]float32, error) {
		return []float32{float32(m.Rect.Dx()), float32(m.Rect.Dy())}, nil
	}
	for _, c := range []struct {
		minSide                        int
		original, described, thumbnail image.Point
	}{
		{0, image.Pt(900, 600), image.Pt(256, 171), image.Pt(256, 171)},
		{0, image.Pt(90, 120), image.Pt(90, 120), image.Pt(90, 120)},
		{0, image.Pt(1, 1), image.Pt(1, 1), image.Pt(1, 1)},
		{0, image.Pt(2000, 2), image.Pt(256, 1), image.Pt(256, 1)},
		{100, image.Pt(900, 600), image.Pt(256, 171), image.Pt(256, 171)},
		{224, image.Pt(600, 900), image.Pt(224, 336), image.Pt(171, 256)},
		{224, image.Pt(300, 200), image.Pt(300, 200), image.Pt(256, 171)},
	} {
		data := sample.JPEG(sample.Quadrants(c.original.X, c.original.Y), 90)
		got := mustAnalyze(t, data, features.Options{Descriptor: probe{minSide: c.minSide, describe: measure}})
		described := image.Pt(int(got.Vector[0]), int(got.Vector[1]))
		thumbnail := mustDecode(t, got.Thumbnail, 0).Rect.Size()
		if described != c.described || thumbnail != c.thumbnail {
			t.Errorf("%+v: described %v, thumbnail %v", c, described, thumbnail)
		}
	}
}

func TestDescriptorFailureDoesNotBlameThePicture(t *testing.T) {
	for name, describe := range map[string]func(*image.NRGBA) ([]float32, error){
		"error": func(*image.NRGBA) ([]float32, error) { return nil, errors.New("no model") },
		"panic": func(*image.NRGBA) ([]float32, error) { panic("no model") },
	} {
		_, err := features.Analyze(t.Context(), sample.File("lossy.webp"), features.Options{Descriptor: probe{describe: describe}})
		if _, rejected := errors.AsType[*features.Rejection](err); err == nil || rejected {
			t.Errorf("%s: got %v, want an error that is no Rejection", name, err)
		}
	}
}

func TestCancelledAnalysisReturnsTheContextsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := features.Analyze(ctx, sample.File("lossy.webp"), features.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestTakenComesFromEXIF(t *testing.T) {
	want := time.Date(2021, 3, 4, 5, 6, 7, 0, time.UTC)
	plain := sample.JPEG(sample.Quadrants(48, 32), 90)
	for name, data := range map[string][]byte{
		"JPEG": sample.WithAPP1(plain, sample.EXIF(binary.LittleEndian, 1, "2021:03:04 07:06:07", "+02:00")),
		"WebP": sample.File("turned.webp"),
		"AVIF": sample.File("turned.avif"),
	} {
		if got := mustAnalyze(t, data, features.Options{}).Taken; !got.Equal(want) {
			t.Errorf("%s: taken %v, want %v", name, got, want)
		}
	}
	if got := mustAnalyze(t, plain, features.Options{}).Taken; !got.IsZero() {
		t.Errorf("without EXIF: taken %v, want zero", got)
	}
}

func TestPaletteListsColorsByArea(t *testing.T) {
	// Two shades on either side of a wall of the colour grid are one swatch.
	picture := sample.Solid(64, 64, sample.Red)
	for x := range 64 {
		for y := range 48 {
			picture.Set(x, y, color.NRGBA{G: uint8(126 + 4*(x%2)), B: 200, A: 255})
		}
	}
	want := []features.Swatch{{G: 128, B: 200, Share: 0.75}, {R: 220, G: 30, B: 30, Share: 0.25}}
	if diff := cmp.Diff(want, mustAnalyze(t, sample.PNG(picture), features.Options{}).Palette); diff != "" {
		t.Errorf("palette (-want +got):\n%s", diff)
	}
	ramp := sample.PNG(sample.Ramp{Width: 64, Height: 64})
	if got := mustAnalyze(t, ramp, features.Options{}).Palette; len(got) != 5 {
		t.Errorf("a ramp has %d swatches, want 5", len(got))
	}
}

// Buffers are recycled, so one picture could leak into another's result.
func TestConcurrentResultsEqualSerialOnes(t *testing.T) {
	options := features.Options{Descriptor: features.Classic()}
	files := [][]byte{scene.JPEG("reef", 1), scene.JPEG("city", 2), sample.File("alpha.webp"), sample.File("cmyk.jpg")}
	var want []features.Picture
	for _, data := range files {
		want = append(want, mustAnalyze(t, data, options))
	}
	var group sync.WaitGroup
	for i := range 6 * len(files) {
		group.Go(func() {
			got, err := features.Analyze(t.Context(), files[i%len(files)], options)
			if err != nil || !cmp.Equal(want[i%len(files)], got) {
				t.Errorf("file %d gave another result (error %v)", i%len(files), err)
			}
		})
	}
	group.Wait()
}

func checkAcceptedOrRejected(t *testing.T, data []byte) {
	t.Helper()
	// A changed header can announce a size that is allowed, but slow.
	if config, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && config.Width*config.Height > 1<<20 {
		return
	}
	if got := rejectionOf(t, data, features.JunkFilter{}); got.Junk || bytes.Contains([]byte(got.Detail), []byte("runtime error")) {
		t.Errorf("got %+v for %q", got, data)
	}
}

func TestCorruptFilesAreAcceptedOrRejected(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range everyFormat() {
		for range 40 {
			data := bytes.Clone(c.data)
			data[random.IntN(len(data))] = byte(random.Uint32())
			checkAcceptedOrRejected(t, data)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, c := range everyFormat() {
		f.Add(c.data)
	}
	f.Fuzz(checkAcceptedOrRejected)
}
