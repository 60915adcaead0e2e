package features

import (
	"image"
	"math"
	"slices"
	"sync"

	"bowerbird/features/internal/pixels"
)

const (
	// canvasCells makes a 3:2 picture 98 pixels wide, which a 180-pixel
	// thumbnail fills as well as its original does.
	canvasCells = 1600

	// maxCanvasAspect squeezes a longer strip, so that it keeps some rows.
	maxCanvasAspect = 8
)

// A canvas is a picture at a fixed area, with the measurements that several
// blocks share. Colour is measured on cells of 2x2 pixels, which is all that a
// JPEG keeps of it; texture and edges are measured on pixels.
type canvas struct {
	w, h int // in cells

	// By pixel. The first two have a margin of one pixel, which gives every
	// other pixel eight neighbours.
	picture   image.NRGBA
	pixelLuma []uint8
	gradients []gradient

	// By cell.
	colours                    []softColour
	patterns                   []cellPatterns
	luma, redGreen, yellowBlue plane // opponent colours, in 8-bit levels
	smooth, fine               plane // luma blurred, and what that takes away
	saturation                 plane
	edges                      edgePlanes
	shading                    [subjectTraits]plane
	depth                      plane // 0 at the top, 1 at the bottom
	centrality                 plane // 0 on the frame, 1 in the middle

	// Regions, as weights from 0 to 1, and the colours of two of them.
	everywhere, centre, border, subject plane
	centreShares, borderShares          [colourBins]float32

	planes     []plane // every plane ever allocated, for reuse
	planesUsed int
}

// canvases saves allocating half a megabyte for each picture.
var canvases = sync.Pool{New: func() any { return new(canvas) }}

func newCanvas(picture *image.NRGBA) *canvas {
	c := canvases.Get().(*canvas)
	c.planesUsed = 0
	c.resample(picture)
	c.measureLuma()
	c.measureColours()
	c.measureGradients()
	c.measurePatterns()
	c.measureShading()
	c.markRegions()
	c.markSubject()
	return c
}

// release gives the canvas and all its planes back for reuse.
func (c *canvas) release() { canvases.Put(c) }

func (c *canvas) resample(picture *image.NRGBA) {
	aspect := float64(picture.Rect.Dx()) / float64(picture.Rect.Dy())
	aspect = min(max(aspect, 1.0/maxCanvasAspect), maxCanvasAspect)
	c.w = int(math.Round(math.Sqrt(canvasCells * aspect)))
	c.h = int(math.Round(math.Sqrt(canvasCells / aspect)))
	w, h := 2*c.w+2, 2*c.h+2
	c.picture = image.NRGBA{Pix: withLength(c.picture.Pix, 4*w*h), Stride: 4 * w, Rect: image.Rect(0, 0, w, h)}
	pixels.ResizeInto(&c.picture, picture)
}

func (c *canvas) measureLuma() {
	c.pixelLuma = withLength(c.pixelLuma, len(c.picture.Pix)/4)
	for i := range c.pixelLuma {
		p := c.picture.Pix[4*i : 4*i+3]
		c.pixelLuma[i] = uint8((77*int(p[0]) + 150*int(p[1]) + 29*int(p[2]) + 128) >> 8) // Rec. 601
	}
}

// lumaAround returns the rows of luma around inner row y, margins included.
func (c *canvas) lumaAround(y int) (above, row, below []uint8) {
	w := c.picture.Rect.Dx()
	return c.pixelLuma[y*w:][:w], c.pixelLuma[(y+1)*w:][:w], c.pixelLuma[(y+2)*w:][:w]
}

func (c *canvas) markRegions() {
	c.everywhere, c.depth, c.centrality = c.newPlane(), c.newPlane(), c.newPlane()
	c.centre, c.border = c.newPlane(), c.newPlane()
	for y := range c.h {
		depth := (float32(y) + 0.5) / float32(c.h)
		for x := range c.w {
			across := (float32(x) + 0.5) / float32(c.w)
			centrality := 16 * across * (1 - across) * depth * (1 - depth)
			i := y*c.w + x
			c.everywhere[i], c.depth[i], c.centrality[i] = 1, depth, centrality
			c.centre[i] = centrality * centrality * centrality
			c.border[i] = max(0, 1-8*c.centre[i]) // where centrality is under a half
		}
	}
}

// newPlane returns a plane of arbitrary contents, valid until the canvas is released.
func (c *canvas) newPlane() plane {
	if c.planesUsed == len(c.planes) {
		c.planes = append(c.planes, nil)
	}
	p := withLength(c.planes[c.planesUsed], c.w*c.h)
	c.planes[c.planesUsed] = p
	c.planesUsed++
	return p
}

// withLength reuses a buffer if it is large enough. The contents are undefined.
func withLength[S ~[]E, E any](buffer S, n int) S { return slices.Grow(buffer[:0], n)[:n] }
