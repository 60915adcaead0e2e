// Package pixels resamples decoded pictures.
//
// Every function runs on the calling goroutine, so a caller's recover and its
// limit on concurrency both hold, and uses integer arithmetic only, so results
// are the same on every machine. Results have their origin at (0, 0).
package pixels

import (
	"encoding/binary"
	"image"
)

// Resize returns src at w×h pixels. Shrinking averages the area that each new
// pixel covers; enlarging is bilinear. Channels are resampled independently,
// which is right for opaque pictures.
func Resize(src *image.NRGBA, w, h int) *image.NRGBA {
	dst := image.NewNRGBA(image.Rect(0, 0, w, h))
	ResizeInto(dst, src)
	return dst
}

// ResizeInto is Resize into a picture that the caller supplies.
func ResizeInto(dst, src *image.NRGBA) {
	resample(gridOf(dst), src.Rect.Size(), gridOf(src).row)
}

// Fit returns size scaled down so that its longer side is at most longerSide.
func Fit(size image.Point, longerSide int) image.Point {
	return scaleDown(size, longerSide, max(size.X, size.Y))
}

// Cover returns size scaled down so that its shorter side is at most shorterSide.
func Cover(size image.Point, shorterSide int) image.Point {
	return scaleDown(size, shorterSide, min(size.X, size.Y))
}

func scaleDown(size image.Point, to, from int) image.Point {
	if to >= from {
		return size
	}
	scale := func(side int) int { return max(1, (side*to+from/2)/from) }
	return image.Pt(scale(size.X), scale(size.Y))
}

// A grid is rows of 8-bit samples with one or four channels.
type grid struct {
	pix      []byte
	stride   int
	size     image.Point
	channels int
}

func gridOf(m *image.NRGBA) grid { return grid{m.Pix, m.Stride, m.Rect.Size(), 4} }

func (g grid) row(y int) []byte { return g.pix[y*g.stride:][:g.size.X*g.channels] }

// resample fills dst from a source of the given size, read one row at a time.
// A row is not used after the next is asked for.
func resample(dst grid, size image.Point, row func(y int) []byte) {
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	if size == dst.size {
		for y := range size.Y {
			copy(dst.row(y), row(y))
		}
		return
	}
	down, across := newKernel(size.Y, dst.size.Y), newKernel(size.X, dst.size.X)
	sums := make([]lanes, (size.X*dst.channels+7)/8)
	line := make([]byte, 8*len(sums))
	for y, first := range down.first {
		for i, weight := range down.weightsOf(y) {
			if weight != 0 {
				accumulate(sums, row(first+i), weight)
			}
		}
		drain(line, sums)
		if dst.channels == 4 {
			blendPixels(dst.row(y), line, across)
		} else {
			blendSamples(dst.row(y), line, across)
		}
	}
}

// lanes holds the weighted sums of eight neighbouring bytes, four to a word in
// 16 bits each, so that one multiplication weighs four samples. Weights add up
// to 256, so no lane overflows.
type lanes struct{ even, odd uint64 }

const (
	laneMask = 0x00ff00ff00ff00ff
	laneHalf = 0x0080008000800080 // rounds to nearest
)

func accumulate(sums []lanes, row []byte, weight uint64) {
	whole := sums[:len(row)/8]
	for i := range whole {
		whole[i].add(binary.LittleEndian.Uint64(row[8*i:8*i+8:8*i+8]), weight)
	}
	if rest := row[8*len(whole):]; len(rest) > 0 {
		var padded [8]byte
		copy(padded[:], rest)
		sums[len(whole)].add(binary.LittleEndian.Uint64(padded[:]), weight)
	}
}

func (l *lanes) add(samples, weight uint64) {
	l.even += (samples & laneMask) * weight
	l.odd += (samples >> 8 & laneMask) * weight
}

// drain rounds sums into line and clears them.
func drain(line []byte, sums []lanes) {
	for i, sum := range sums {
		samples := (sum.even+laneHalf)>>8&laneMask | (sum.odd+laneHalf)&^laneMask
		binary.LittleEndian.PutUint64(line[8*i:8*i+8:8*i+8], samples)
	}
	clear(sums)
}

func blendPixels(dst, line []byte, k kernel) {
	for x, first := range k.first {
		sum := uint64(laneHalf)
		for i, weight := range k.weightsOf(x) {
			pixel := uint64(binary.LittleEndian.Uint32(line[4*(first+i):]))
			sum += (pixel | pixel<<24) & laneMask * weight
		}
		sum = sum >> 8 & laneMask
		binary.LittleEndian.PutUint32(dst[4*x:], uint32(sum|sum>>24))
	}
}

func blendSamples(dst, line []byte, k kernel) {
	for x, first := range k.first {
		sum := uint64(unit / 2)
		for i, weight := range k.weightsOf(x) {
			sum += uint64(line[first+i]) * weight
		}
		dst[x] = byte(sum / unit)
	}
}
