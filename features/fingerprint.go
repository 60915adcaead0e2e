package features

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/bits"

	"github.com/corona10/goimagehash"

	"bowerbird/features/internal/pixels"
)

const (
	// hashSide is the size at which goimagehash works; given it, it resizes nothing.
	hashSide = 64
	// maxHashDistance lets an index find every match by cutting the hash into
	// four parts, of which one then differs by at most one bit.
	maxHashDistance = 7
)

// The layout of Fingerprint.Detail, which is stored and so must not change: the
// width and height as 16-bit numbers, a grid of luma, and a grid of Cb, Cr pairs.
const (
	lumaSide, chromaSide = 16, 4

	lumaStart    = 4
	chromaStart  = lumaStart + lumaSide*lumaSide
	detailLength = chromaStart + 2*chromaSide*chromaSide
)

// How far the grids of two copies may differ, in levels out of 255. The limits
// pass quality-50 JPEGs of photographs, and part most screenshots of one dialog.
const (
	maxLumaCell   = 5
	maxLumaRMS    = 1.5
	maxChromaCell = 4

	// Resizing moves detail across the walls of cells; recompressing does not.
	resizedLumaSlack   = 2.5
	resizedChromaSlack = 1.5

	maxAspectChange = 0.015
)

// A Fingerprint recognises resized and recompressed copies of a picture.
type Fingerprint struct {
	Hash   uint64 // the perceptual hash (pHash), which sees only coarse brightness
	Detail []byte // an opaque signature of size, layout and colour, about 300 bytes
}

// newFingerprint takes a hashSide square reduction and the original's size.
func newFingerprint(square *image.NRGBA, size image.Point) (Fingerprint, error) {
	// Opaque pixels are the same in both types, and only RGBA has a fast path.
	hash, err := goimagehash.PerceptionHash((*image.RGBA)(square))
	if err != nil {
		return Fingerprint{}, fmt.Errorf("hashing: %w", err)
	}
	detail := make([]byte, 0, detailLength)
	detail = binary.BigEndian.AppendUint16(detail, uint16(size.X))
	detail = binary.BigEndian.AppendUint16(detail, uint16(size.Y))
	grid := pixels.Resize(square, lumaSide, lumaSide)
	for p := grid.Pix; len(p) > 0; p = p[4:] {
		y, _, _ := color.RGBToYCbCr(p[0], p[1], p[2])
		detail = append(detail, y)
	}
	for p := pixels.Resize(grid, chromaSide, chromaSide).Pix; len(p) > 0; p = p[4:] {
		_, cb, cr := color.RGBToYCbCr(p[0], p[1], p[2])
		detail = append(detail, cb, cr)
	}
	return Fingerprint{Hash: hash.GetHash(), Detail: detail}, nil
}

// Matches reports whether the two are resized or recompressed copies of one
// picture. It is symmetric, and never true if the hashes differ in over 7 bits.
func (f Fingerprint) Matches(g Fingerprint) bool {
	if bits.OnesCount64(f.Hash^g.Hash) > maxHashDistance {
		return false
	}
	if len(f.Detail) != detailLength || len(g.Detail) != detailLength {
		return bytes.Equal(f.Detail, g.Detail)
	}
	a, b := signature(f.Detail), signature(g.Detail)
	return a.sameShape(b) && a.sameLayout(b) && a.sameColors(b)
}

// A signature is a Fingerprint.Detail of the right length.
type signature []byte

func (s signature) width() float64  { return float64(binary.BigEndian.Uint16(s)) }
func (s signature) height() float64 { return float64(binary.BigEndian.Uint16(s[2:])) }

func (s signature) sameSize(t signature) bool { return bytes.Equal(s[:lumaStart], t[:lumaStart]) }

func (s signature) shortestSide(t signature) float64 {
	return min(s.width(), s.height(), t.width(), t.height())
}

// sameShape allows for a resized side being rounded to whole pixels.
func (s signature) sameShape(t signature) bool {
	a, b := s.width()*t.height(), t.width()*s.height()
	return math.Abs(a-b) <= (maxAspectChange+1/s.shortestSide(t))*max(a, b)
}

func (s signature) sameLayout(t signature) bool {
	// A small picture has few pixels in a cell, so less of its noise averages out.
	slack := math.Pow(256/min(max(s.shortestSide(t), 64), 256), 0.7)
	if !s.sameSize(t) {
		slack *= resizedLumaSlack
	}
	worst, rms := compareCells(s[lumaStart:chromaStart], t[lumaStart:chromaStart])
	return worst <= maxLumaCell*slack && rms <= maxLumaRMS*slack
}

func (s signature) sameColors(t signature) bool {
	slack := 1.0
	if !s.sameSize(t) {
		slack = resizedChromaSlack
	}
	worst, _ := compareCells(s[chromaStart:], t[chromaStart:])
	return worst <= maxChromaCell*slack
}

// compareCells returns the largest and the root-mean-square difference.
func compareCells(a, b []byte) (worst, rms float64) {
	var largest, sum int
	for i := range a {
		difference := int(a[i]) - int(b[i])
		largest, sum = max(largest, difference*difference), sum+difference*difference
	}
	return math.Sqrt(float64(largest)), math.Sqrt(float64(sum) / float64(len(a)))
}
