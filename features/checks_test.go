package features_test

import (
	"errors"
	"image"
	"image/color"
	"testing"

	"bowerbird/features"
	"bowerbird/features/internal/decode/sample"
)

func mustAnalyze(t *testing.T, data []byte, o features.Options) features.Picture {
	t.Helper()
	picture, err := features.Analyze(t.Context(), data, o)
	if err != nil {
		t.Fatalf("Analyze: %v", err)
	}
	return picture
}

func mustDecode(t *testing.T, data []byte, longerSide int) *image.NRGBA {
	t.Helper()
	picture, err := features.Decode(t.Context(), data, longerSide)
	if err != nil {
		t.Fatalf("Decode: %v", err)
	}
	return picture
}

// rejectionOf returns the zero Rejection for a picture that is accepted.
func rejectionOf(t *testing.T, data []byte, junk features.JunkFilter) features.Rejection {
	t.Helper()
	_, err := features.Analyze(t.Context(), data, features.Options{Junk: junk})
	if rejection, ok := errors.AsType[*features.Rejection](err); ok {
		return *rejection
	}
	if err != nil {
		t.Fatalf("Analyze failed without a Rejection: %v", err)
	}
	return features.Rejection{}
}

func isJunk(err error) bool {
	rejection, ok := errors.AsType[*features.Rejection](err)
	return ok && rejection.Junk
}

// quadrantColors are in reading order.
type quadrantColors [4]color.NRGBA

var uprightQuadrants = quadrantColors{sample.Red, sample.Green, sample.Black, sample.White}

// checkQuadrants allows for lossy coding, but not for video range (black at 16).
func checkQuadrants(t *testing.T, picture *image.NRGBA, want quadrantColors) {
	t.Helper()
	const tolerance = 6
	size := picture.Rect.Size()
	for i, w := range want {
		got := picture.NRGBAAt(size.X*(1+i%2*2)/4, size.Y*(1+i/2*2)/4)
		if max(levelsApart(got.R, w.R), levelsApart(got.G, w.G), levelsApart(got.B, w.B)) > tolerance {
			t.Errorf("quadrant %d is %v, want %v", i, got, w)
		}
	}
	if !picture.Opaque() {
		t.Error("the picture is not opaque")
	}
}

func levelsApart(a, b uint8) uint8 { return max(a, b) - min(a, b) }
