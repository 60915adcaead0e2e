package neural

import (
	"image"

	"github.com/disintegration/imaging"
)

const channels = 3

// filters are Pillow's resampling filters, by the numbers that configurations use.
var filters = []imaging.ResampleFilter{
	imaging.NearestNeighbor, imaging.Lanczos, imaging.Linear, imaging.CatmullRom, imaging.Box, imaging.Hamming,
}

// A preprocessor prepares pictures as the image processors of the transformers
// library do: it resizes, crops the centre and normalises.
type preprocessor struct {
	shorterSide int         // to resize to, keeping the aspect; or else 0, and
	stretched   image.Point // the size to resize to
	filter      int         // in filters
	input       image.Point // the size of the crop

	// A value in the model's input is level*scale + offset.
	scale, offset [channels]float32
}

// minSide leaves the last halving to the model's own filter. The decoder's is
// softer, and networks notice.
func (p preprocessor) minSide() int { return 2 * max(p.shorterSide, p.stretched.X, p.stretched.Y) }

// crop returns a new picture of the input's size.
func (p preprocessor) crop(picture *image.NRGBA) *image.NRGBA {
	size := p.stretched
	if p.shorterSide > 0 {
		picture = withoutFarEnds(picture)
		size = picture.Rect.Size()
		size = size.Mul(p.shorterSide).Div(min(size.X, size.Y))
	}
	resized := imaging.Resize(picture, size.X, size.Y, filters[p.filter])
	return imaging.Crop(resized, centred(p.input, resized.Rect))
}

// withoutFarEnds cuts from a long strip what the crop would lose anyway. A strip
// one pixel high would otherwise be enlarged to gigabytes.
func withoutFarEnds(picture *image.NRGBA) *image.NRGBA {
	const maxAspect = 8
	size := picture.Rect.Size()
	longest := maxAspect * min(size.X, size.Y)
	kept := image.Pt(min(size.X, longest), min(size.Y, longest))
	return picture.SubImage(centred(kept, picture.Rect)).(*image.NRGBA)
}

func centred(size image.Point, in image.Rectangle) image.Rectangle {
	return image.Rectangle{Max: size}.Add(in.Min).Add(in.Size().Sub(size).Div(2))
}

// tensor lays out crops as a model's input: by picture, channel, row and column.
func (p preprocessor) tensor(crops []*image.NRGBA) []float32 {
	values := make([]float32, 0, len(crops)*channels*p.input.X*p.input.Y)
	for _, crop := range crops {
		for channel := range channels {
			for i := channel; i < len(crop.Pix); i += 4 {
				values = append(values, float32(crop.Pix[i])*p.scale[channel]+p.offset[channel])
			}
		}
	}
	return values
}
