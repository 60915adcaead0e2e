package scene

import (
	"bytes"
	"image"
	"testing"

	"github.com/corona10/goimagehash"
	"github.com/disintegration/imaging"
)

func TestPicturesDependOnlyOnKindAndSeed(t *testing.T) {
	for _, kind := range Kinds {
		if !bytes.Equal(JPEG(kind, 7), JPEG(kind, 7)) {
			t.Errorf("%s: one seed gave two pictures", kind)
		}
	}
}

func TestPicturesAreOpaqueAndComeInBothOrientations(t *testing.T) {
	sizes := map[image.Point]int{}
	for _, kind := range Kinds {
		for seed := range uint64(4) {
			picture := Draw(kind, seed)
			if !picture.Opaque() {
				t.Errorf("%s %d is not opaque", kind, seed)
			}
			sizes[picture.Rect.Size()]++
		}
	}
	if len(sizes) != 2 || sizes[image.Pt(640, 427)] <= sizes[image.Pt(427, 640)] {
		t.Errorf("sizes = %v, want mostly 640x427 and some 427x640", sizes)
	}
}

func TestAPerceptualHashTellsSeedsApart(t *testing.T) {
	const seeds, nearDuplicate = 12, 10 // bits of 64
	for _, kind := range Kinds {
		var earlier []*goimagehash.ImageHash
		for seed := range uint64(seeds) {
			hash, err := goimagehash.PerceptionHash(imaging.Resize(Draw(kind, seed), 64, 64, imaging.Box))
			if err != nil {
				t.Fatal(err)
			}
			for other, otherHash := range earlier {
				if distance, err := hash.Distance(otherHash); err != nil || distance <= nearDuplicate {
					t.Errorf("%s %d and %d differ in %d bits (%v)", kind, other, seed, distance, err)
				}
			}
			earlier = append(earlier, hash)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, kind := range Kinds {
		b.Run(kind, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				Draw(kind, seed)
			}
		})
	}
}
