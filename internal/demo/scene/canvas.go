package scene

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/image/vector"
)

// A canvas is painted from back to front. Shapes may reach past its edges.
type canvas struct {
	w, h   float64
	bounds image.Rectangle
	pixels []rgb
	random *rand.Rand

	rasterizer vector.Rasterizer
	coverage   []uint8 // reused by every polygon
}

func newCanvas(width, height int, random *rand.Rand) *canvas {
	return &canvas{
		w:      float64(width),
		h:      float64(height),
		bounds: image.Rect(0, 0, width, height),
		pixels: make([]rgb, width*height),
		random: random,
	}
}

func (c *canvas) row(y int) []rgb {
	return c.pixels[y*c.bounds.Max.X:][:c.bounds.Max.X]
}

// clip returns the pixels of the canvas that a rectangle touches.
func (c *canvas) clip(left, top, right, bottom float64) image.Rectangle {
	return image.Rect(int(left), int(top), int(right+1), int(bottom+1)).Intersect(c.bounds)
}

// backdrop fills the canvas with a gradient that ends at the height bottom.
func (c *canvas) backdrop(g gradient, bottom float64) {
	for y := range c.bounds.Max.Y {
		colour, row := g.at(float64(y)/bottom), c.row(y)
		for x := range row {
			row[x] = colour
		}
	}
}

func (c *canvas) polygon(corners []point, fill paint) {
	low, high := corners[0], corners[0]
	for _, p := range corners {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	box := c.clip(low.x, low.y, high.x, high.y)
	if box.Empty() {
		return
	}
	mask := c.rasterize(corners, box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.row(y)[box.Min.X:box.Max.X]
		for i, cover := range mask.Pix[mask.PixOffset(box.Min.X, y):][:len(row)] {
			if cover != 0 {
				row[i] = row[i].mix(fill(float64(box.Min.X+i), float64(y)), float64(cover)*(1.0/255))
			}
		}
	}
}

func (c *canvas) rasterize(corners []point, box image.Rectangle) *image.Alpha {
	local := func(p point) (x, y float32) {
		return float32(p.x) - float32(box.Min.X), float32(p.y) - float32(box.Min.Y)
	}
	c.rasterizer.Reset(box.Dx(), box.Dy())
	c.rasterizer.DrawOp = draw.Src
	c.rasterizer.MoveTo(local(corners[0]))
	for _, p := range corners[1:] {
		c.rasterizer.LineTo(local(p))
	}
	c.rasterizer.ClosePath()

	area := box.Dx() * box.Dy()
	c.coverage = slices.Grow(c.coverage[:0], area)[:area]
	mask := &image.Alpha{Pix: c.coverage, Stride: box.Dx(), Rect: box}
	c.rasterizer.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}

// stroke draws a curve that tapers from one width to another.
func (c *canvas) stroke(k curve, from, to float64, fill paint) {
	c.polygon(k.outline(func(t float64) float64 { return lerp(from, to, t) / 2 }), fill)
}

// leaf draws a curve that swells to the width and is pointed at both ends.
func (c *canvas) leaf(k curve, width float64, fill paint) {
	c.polygon(k.outline(func(t float64) float64 { return 2 * width * t * (1 - t) }), fill)
}

// block draws a rectangle on whole pixels.
func (c *canvas) block(corner point, width, height float64, fill paint) {
	box := c.clip(corner.x, corner.y, corner.x+width-1, corner.y+height-1)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.row(y)
		for x := box.Min.X; x < box.Max.X; x++ {
			row[x] = fill(float64(x), float64(y))
		}
	}
}

// disc draws a circle with a sharp edge.
func (c *canvas) disc(centre point, radius float64, colour rgb) {
	c.blot(centre, radius, 1, colour, 1)
}

// blot draws a translucent circle whose edge is blur pixels wide.
func (c *canvas) blot(centre point, radius, blur float64, colour rgb, opacity float64) {
	reach, sharpness := radius+blur/2, 1/blur
	box := c.clip(centre.x-reach, centre.y-reach, centre.x+reach, centre.y+reach)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.row(y)
		for x := box.Min.X; x < box.Max.X; x++ {
			if depth := reach - centre.distance(point{float64(x), float64(y)}); depth > 0 {
				row[x] = row[x].mix(colour, opacity*ease(depth*sharpness))
			}
		}
	}
}

// land fills everything between a skyline and the height bottom.
func (c *canvas) land(skyline func(x float64) float64, bottom float64, fill paint) {
	tops := make([]float64, c.bounds.Max.X)
	for x := range tops {
		tops[x] = skyline(float64(x))
	}
	for y := max(int(slices.Min(tops)), 0); y < int(min(bottom, c.h)); y++ {
		row := c.row(y)
		for x, top := range tops {
			if cover := float64(y+1) - top; cover > 0 {
				row[x] = row[x].mix(fill(float64(x), float64(y)), clamp(cover))
			}
		}
	}
}

// develop turns the canvas into a picture, with a lens's darker corners and
// enough grain to hide the bands in a gradient.
func (c *canvas) develop() *image.NRGBA {
	const vignette, grain = 0.16, 1.2
	picture := image.NewNRGBA(c.bounds)
	falloff := vignette * 4 / (c.w*c.w + c.h*c.h)
	state := c.random.Uint32()
	for y := range c.bounds.Max.Y {
		out, dy := picture.Pix[y*picture.Stride:], float64(y)-c.h/2
		for x, colour := range c.row(y) {
			dx := float64(x) - c.w/2
			state = state*1664525 + 1013904223
			speck := float32(state>>24) * (2 * grain / 256)
			gain := float32((math.MaxUint8 - 2*grain) * (1 - falloff*(dx*dx+dy*dy)))
			pixel := out[4*x:][:4]
			pixel[0] = uint8(colour.r*gain + speck)
			pixel[1] = uint8(colour.g*gain + speck)
			pixel[2] = uint8(colour.b*gain + speck)
			pixel[3] = math.MaxUint8
		}
	}
	return picture
}
