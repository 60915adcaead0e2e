package pixels

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

// Flatten fills dst with src, resized and composited on white. It never holds
// more than three converted rows of src, however large that is.
func Flatten(dst *image.NRGBA, src image.Image) {
	if opaque, ok := src.(Opaque); ok {
		ResizeInto(dst, opaque.NRGBA)
		return
	}
	size := src.Bounds().Size()
	if planar, ok := src.(*image.YCbCr); ok && size != dst.Rect.Size() {
		// Converting colours after shrinking converts far fewer of them.
		src, size = resizePlanes(planar, dst.Rect.Size()), dst.Rect.Size()
	}
	resample(gridOf(dst), size, opaqueRows(src))
}

// HasMoreColors reports whether src, composited on white, has more than n
// colours. A photograph answers within its first few pixels.
func HasMoreColors(src image.Image, n int) bool {
	row := opaqueRows(src)
	seen := make(map[uint32]struct{})
	var previous uint32 // transparent, so unlike any pixel
	for y := range src.Bounds().Dy() {
		if y > 0 && bytes.Equal(row(y), row(y-1)) {
			continue
		}
		for rest := row(y); len(rest) >= 4; rest = rest[4:] {
			pixel := binary.LittleEndian.Uint32(rest)
			if pixel == previous {
				continue
			}
			previous, seen[pixel] = pixel, struct{}{}
			if len(seen) > n {
				return true
			}
		}
	}
	return false
}

func resizePlanes(src *image.YCbCr, size image.Point) *image.YCbCr {
	dst := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio444)
	resize := func(to []byte, from grid) { resample(grid{to, size.X, size, 1}, from.size, from.row) }
	last := src.Rect.Max.Sub(image.Pt(1, 1))
	chroma := image.Pt(
		src.COffset(last.X, src.Rect.Min.Y)+1,
		src.COffset(src.Rect.Min.X, last.Y)/src.CStride+1,
	)
	resize(dst.Y, grid{src.Y, src.YStride, src.Rect.Size(), 1})
	resize(dst.Cb, grid{src.Cb, src.CStride, chroma, 1})
	resize(dst.Cr, grid{src.Cr, src.CStride, chroma, 1})
	return dst
}

// Opaque marks a picture as known to have no transparency, so that its rows
// can be read in place.
type Opaque struct{ *image.NRGBA }

// opaqueRows returns a function that gives a row of src, counted from its top,
// as RGBA bytes on white. Three neighbouring rows are valid at once.
func opaqueRows(src image.Image) func(y int) []byte {
	if opaque, ok := src.(Opaque); ok {
		return gridOf(opaque.NRGBA).row
	}
	convert := rowConverter(src)
	length := 4 * src.Bounds().Dx()
	lines, held := make([]byte, 3*length), [3]int{-1, -1, -1}
	return func(y int) []byte {
		line := lines[y%3*length:][:length]
		if held[y%3] != y {
			convert(line, y)
			held[y%3] = y
		}
		return line
	}
}

func rowConverter(src image.Image) func(line []byte, y int) {
	switch src := src.(type) {
	case *image.RGBA:
		return func(line []byte, y int) { whitenPremultiplied(line, src.Pix[y*src.Stride:]) }
	case *image.NRGBA:
		return func(line []byte, y int) { whiten(line, src.Pix[y*src.Stride:]) }
	case *image.Paletted:
		return paletteConverter(src)
	}
	bounds := src.Bounds()
	canvas := &image.RGBA{Stride: 4 * bounds.Dx(), Rect: image.Rect(0, 0, bounds.Dx(), 1)}
	return func(line []byte, y int) {
		canvas.Pix = line
		draw.Draw(canvas, canvas.Rect, src, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		whitenPremultiplied(line, line)
	}
}

// paletteConverter covers all 256 indexes, since a file may use more than its
// palette holds. Browsers show those as black.
func paletteConverter(src *image.Paletted) func(line []byte, y int) {
	var table [256][4]byte
	for i := range table {
		c := color.RGBA{A: 0xff}
		if i < len(src.Palette) {
			c = color.RGBAModel.Convert(src.Palette[i]).(color.RGBA)
		}
		whitenPremultiplied(table[i][:], []byte{c.R, c.G, c.B, c.A})
	}
	return func(line []byte, y int) {
		for x, index := range src.Pix[y*src.Stride:][:len(line)/4] {
			*(*[4]byte)(line[4*x:]) = table[index]
		}
	}
}

func whitenPremultiplied(dst, src []byte) {
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		pixel := binary.LittleEndian.Uint32(src)
		binary.LittleEndian.PutUint32(dst, pixel+(^pixel>>24)*0x01010101)
	}
}

func whiten(dst, src []byte) {
	copy(dst, src)
	for ; len(dst) >= 4; dst = dst[4:] {
		if alpha := uint32(dst[3]); alpha != 0xff {
			over := func(c byte) byte { return 0xff - byte((uint32(0xff-c)*alpha+0x7f)/0xff) }
			dst[0], dst[1], dst[2], dst[3] = over(dst[0]), over(dst[1]), over(dst[2]), 0xff
		}
	}
}
