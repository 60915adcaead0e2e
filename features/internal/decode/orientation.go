package decode

import (
	"image"

	"github.com/disintegration/imaging"
)

// An Orientation is what must be done to stored pixels to show them upright.
// It is the EXIF value minus one, so that the zero value changes nothing.
type Orientation uint8

// Rotations are anticlockwise.
const (
	Upright Orientation = iota
	flipHorizontal
	rotate180
	flipVertical
	transpose
	rotate270
	transverse
	rotate90
)

var corrections = [...]func(image.Image) *image.NRGBA{
	flipHorizontal: imaging.FlipH,
	rotate180:      imaging.Rotate180,
	flipVertical:   imaging.FlipV,
	transpose:      imaging.Transpose,
	rotate270:      imaging.Rotate270,
	transverse:     imaging.Transverse,
	rotate90:       imaging.Rotate90,
}

// Apply returns the picture upright: the same one if it already is.
func (o Orientation) Apply(stored *image.NRGBA) *image.NRGBA {
	if o == Upright {
		return stored
	}
	return corrections[o](stored)
}

// Size returns the size that Apply gives to a picture of the stored size.
func (o Orientation) Size(stored image.Point) image.Point {
	if o >= transpose {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}
