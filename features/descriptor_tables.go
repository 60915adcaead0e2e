package features

import (
	"context"
	"image"
	"math"
)

// Classic returns the default descriptor.
func Classic() Descriptor { return coarseColour{"classic"} }

// Paper returns the colour-only baseline.
func Paper() Descriptor { return coarseColour{"paper"} }

type coarseColour struct{ name string }

func (d coarseColour) Name() string  { return d.name }
func (coarseColour) Version() string { return "0" }
func (coarseColour) MinSide() int    { return 0 }
func (coarseColour) Blocks() []Block { return []Block{{Name: "colour", Size: 216, Weight: 1}} }

func (coarseColour) Describe(_ context.Context, picture *image.NRGBA) ([]float32, error) {
	vector, size := make([]float32, 216), picture.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			p := picture.Pix[y*picture.Stride+4*x:]
			vector[int(p[0])/43*36+int(p[1])/43*6+int(p[2])/43]++
		}
	}
	for i, count := range vector {
		vector[i] = 1.3 * float32(math.Sqrt(float64(count)/float64(size.X*size.Y)))
	}
	return vector, nil
}
