package features

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/corona10/goimagehash"

	"bowerbird/features/internal/pixels"
)

const (
	hashSide        = 64
	maxHashDistance = 7
)

// A Fingerprint recognises resized and recompressed copies of a picture.
type Fingerprint struct {
	Hash   uint64 // the perceptual hash (pHash)
	Detail []byte // an opaque signature of shape, layout and colour
}

func newFingerprint(square *image.NRGBA, _ image.Point) (Fingerprint, error) {
	hash, err := goimagehash.PerceptionHash((*image.RGBA)(square))
	if err != nil {
		return Fingerprint{}, fmt.Errorf("hashing: %w", err)
	}
	return Fingerprint{Hash: hash.GetHash(), Detail: pixels.Resize(square, 4, 4).Pix}, nil
}

// Matches reports whether the two are copies of one picture.
func (f Fingerprint) Matches(g Fingerprint) bool {
	if bits.OnesCount64(f.Hash^g.Hash) > maxHashDistance || len(f.Detail) != len(g.Detail) {
		return false
	}
	for i, a := range f.Detail {
		if max(a, g.Detail[i])-min(a, g.Detail[i]) > 10 {
			return false
		}
	}
	return true
}
