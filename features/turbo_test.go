//go:build turbo

package features_test

import (
	"bytes"
	"image/jpeg"
	"math"
	"testing"

	"bowerbird/features"
	"bowerbird/features/internal/decode/sample"
	"bowerbird/features/internal/pixels"
	"bowerbird/internal/demo/scene"
)

// plainVector takes the steps of the plain build.
func plainVector(t *testing.T, data []byte) []float32 {
	t.Helper()
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	thumbnail := new(pixels.Pool).Get(pixels.Fit(decoded.Bounds().Size(), 256))
	pixels.Flatten(thumbnail, decoded)
	vector, err := features.Classic().Describe(t.Context(), thumbnail)
	if err != nil {
		t.Fatal(err)
	}
	return vector
}

func vectorGap(a, b []float32) float64 {
	var sum float64
	for i := range a {
		sum += float64((a[i] - b[i]) * (a[i] - b[i]))
	}
	return math.Sqrt(sum)
}

// A collection may be filled by one build and searched by the other, so the
// decoders must differ far less than two pictures of one kind do.
func TestBothDecodersGiveTheSameVector(t *testing.T) {
	options := features.Options{Descriptor: features.Classic()}
	for i, kind := range scene.Kinds {
		side := []int{200, 384, 640, 1100, 2100}[i%5] // covers every DCT scale
		picture := scene.Draw(kind, 1)
		data := sample.JPEG(pixels.Resize(picture, side, side*picture.Rect.Dy()/picture.Rect.Dx()), 88)

		turbo := mustAnalyze(t, data, options).Vector
		between := vectorGap(turbo, plainVector(t, data))
		toSibling := vectorGap(turbo, mustAnalyze(t, scene.JPEG(kind, 2), options).Vector)
		t.Logf("%s at %d px: %.4f between decoders, %.4f to a sibling", kind, side, between, toSibling)
		if between > toSibling/4 {
			t.Errorf("%s: the decoders' vectors are too far apart", kind)
		}
	}
}
