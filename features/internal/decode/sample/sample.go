// Package sample makes image files for tests. It panics rather than return
// errors, since its input is never a user's.
package sample

import (
	"bytes"
	"embed"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
)

// These are the kinds of file that Go cannot write; make_files.py does.
//
//go:embed files
var files embed.FS

// File returns one of the stored files. Each shows Quadrants(48, 32), except as
// make_files.py says.
func File(name string) []byte {
	data, err := files.ReadFile("files/" + name)
	must(err)
	return data
}

// The colours of Quadrants, which differ in both hue and brightness.
var (
	Red   = color.NRGBA{R: 220, G: 30, B: 30, A: 255}
	Green = color.NRGBA{R: 40, G: 200, B: 60, A: 255}
	Black = color.NRGBA{A: 255}
	White = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// Quadrants returns a picture that is red and green above, black and white below.
func Quadrants(width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	colors := [2][2]color.NRGBA{{Red, Green}, {Black, White}}
	for y := range height {
		for x := range width {
			m.SetNRGBA(x, y, colors[2*y/height][2*x/width])
		}
	}
	return m
}

// Solid returns a picture of one colour.
func Solid(width, height int, c color.Color) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

// A Ramp is a picture of many colours that takes no memory.
type Ramp struct{ Width, Height int }

// ColorModel implements image.Image.
func (Ramp) ColorModel() color.Model { return color.NRGBAModel }

// Bounds implements image.Image.
func (r Ramp) Bounds() image.Rectangle { return image.Rect(0, 0, r.Width, r.Height) }

// At implements image.Image.
func (r Ramp) At(x, y int) color.Color {
	return color.NRGBA{R: uint8(256 * x / r.Width), G: uint8(256 * y / r.Height), B: 128, A: 255}
}

// JPEG encodes a baseline JPEG.
func JPEG(m image.Image, quality int) []byte {
	var out bytes.Buffer
	must(jpeg.Encode(&out, m, &jpeg.Options{Quality: quality}))
	return out.Bytes()
}

// PNG encodes a PNG whose colour type and depth follow from the type of m.
func PNG(m image.Image) []byte {
	var out bytes.Buffer
	must((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, m))
	return out.Bytes()
}

// GIF encodes an animation. The frames are drawn in the colours of Quadrants,
// each at its own bounds on a canvas of the given size.
func GIF(width, height int, frames ...image.Image) []byte {
	animation := gif.GIF{Config: image.Config{Width: width, Height: height}, Delay: make([]int, len(frames))}
	for _, frame := range frames {
		animation.Image = append(animation.Image, Paletted(frame, Red, Green, Black, White))
	}
	var out bytes.Buffer
	must(gif.EncodeAll(&out, &animation))
	return out.Bytes()
}

// Paletted redraws m in the nearest of the given colours.
func Paletted(m image.Image, palette ...color.Color) *image.Paletted {
	paletted := image.NewPaletted(m.Bounds(), palette)
	draw.Draw(paletted, paletted.Rect, m, paletted.Rect.Min, draw.Src)
	return paletted
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
