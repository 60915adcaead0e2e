package features_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/disintegration/imaging"

	"bowerbird/features"
	"bowerbird/features/internal/decode/sample"
	"bowerbird/internal/demo/scene"
)

func fingerprintOf(t *testing.T, picture image.Image, quality int) features.Fingerprint {
	t.Helper()
	return mustAnalyze(t, sample.JPEG(picture, quality), features.Options{}).Fingerprint
}

func TestCopiesMatchAndOtherPicturesDoNot(t *testing.T) {
	var others []features.Fingerprint
	for _, kind := range scene.Kinds {
		picture := scene.Draw(kind, 1)
		original := fingerprintOf(t, picture, 95)
		for name, duplicate := range map[string]features.Fingerprint{
			"thumbnail":    fingerprintOf(t, imaging.Fit(picture, 180, 180, imaging.CatmullRom), 80),
			"two thirds":   fingerprintOf(t, imaging.Fit(picture, 427, 427, imaging.Lanczos), 60),
			"recompressed": fingerprintOf(t, picture, 50),
		} {
			if !original.Matches(duplicate) || !duplicate.Matches(original) {
				t.Errorf("%s does not match its %s copy", kind, name)
			}
		}
		others = append(others, fingerprintOf(t, scene.Draw(kind, 2), 95))
		for i, other := range others {
			if original.Matches(other) {
				t.Errorf("%s matches another picture, of %s", kind, scene.Kinds[i])
			}
		}
	}
}

func TestDetailPartsWhatTheHashCannot(t *testing.T) {
	picture := scene.Draw("flowers", 1)
	original := fingerprintOf(t, picture, 90)
	for name, changed := range map[string]image.Image{
		"grey":      imaging.Grayscale(picture),
		"brighter":  imaging.AdjustBrightness(picture, 10),
		"stretched": imaging.Resize(picture, 400, 400, imaging.Linear),
		"labelled":  imaging.Paste(picture, sample.Solid(40, 20, color.White), image.Pt(200, 380)),
	} {
		other := fingerprintOf(t, changed, 90)
		other.Hash = original.Hash
		if original.Matches(other) {
			t.Errorf("the %s picture matches the original", name)
		}
	}
}

func TestMatchesStopsAtSevenBits(t *testing.T) {
	original := fingerprintOf(t, sample.Quadrants(48, 32), 90)
	for flipped, want := range map[uint64]bool{0x7f: true, 0xff: false} {
		other := features.Fingerprint{Hash: original.Hash ^ flipped, Detail: original.Detail}
		if got := original.Matches(other); got != want {
			t.Errorf("with bits %b flipped, Matches is %t", flipped, got)
		}
	}
}

func TestMalformedDetailDoesNotMatch(t *testing.T) {
	original := fingerprintOf(t, sample.Quadrants(48, 32), 90)
	for _, detail := range [][]byte{nil, original.Detail[:10], make([]byte, len(original.Detail))} {
		if original.Matches(features.Fingerprint{Hash: original.Hash, Detail: detail}) {
			t.Errorf("matches the detail %v", detail)
		}
	}
}
