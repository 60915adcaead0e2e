// Package pixels resamples decoded pictures.
//
// Every function runs on the calling goroutine, so a caller's recover and its
// limit on concurrency both hold, and uses integer arithmetic only, so results
// are the same on every machine. Results have their origin at (0, 0).
package pixels

import "image"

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
	if src.Rect.Empty() || dst.Rect.Empty() || src.Rect.Size() == dst.Rect.Size() {
		resample(gridOf(dst), src.Rect.Size(), gridOf(src).row)
		return
	}
	resampleWhole(gridOf(dst), gridOf(src))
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

// resample fills dst from a source of the given size. It reads the source from
// top to bottom, and uses at most three neighbouring rows at a time.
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
	down, across := kernelFor(size.Y, dst.size.Y), kernelFor(size.X, dst.size.X)
	length := size.X * dst.channels
	line := make([]byte, length+linePadding)
	sums := make([]lanes, (length+7)/8)
	for y := range dst.size.Y {
		triples := down.triplesOf(y)
		for i, t := range triples {
			rows := [3][]byte{row(t.first), row(min(t.first+1, size.Y-1)), row(min(t.first+2, size.Y-1))}
			if i < len(triples)-1 {
				addRows(sums, rows, &t.weights)
			} else {
				finishRows(line, sums, rows, &t.weights)
			}
		}
		if dst.channels == 4 {
			blendPixels(dst.row(y), line, across)
		} else {
			blendSamples(dst.row(y), line, across)
		}
	}
}
