package demo

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/disintegration/imaging"
)

// furniture returns the pictures that every page of the site carries, by path.
// Each should fall to a different junk rule.
func (s *site) furniture() map[string]func() ([]byte, error) {
	return map[string]func() ([]byte, error){
		"/logo.png":   encoded(imaging.PNG, func() image.Image { return logo(s.colour) }),
		"/banner.jpg": encoded(imaging.JPEG, func() image.Image { return banner(s.colour) }),
		"/spacer.gif": encoded(imaging.GIF, func() image.Image { return imaging.New(1, 1, color.White) }),
	}
}

func encoded(format imaging.Format, draw func() image.Image) func() ([]byte, error) {
	return sync.OnceValues(func() ([]byte, error) {
		var file bytes.Buffer
		err := imaging.Encode(&file, draw(), format)
		return file.Bytes(), err
	})
}

// logo draws the rings of a lens.
func logo(ink color.NRGBA) image.Image {
	const radius, ringWidth = 80, 16
	rings := imaging.New(2*radius, 2*radius, color.White)
	for y := -radius; y < radius; y++ {
		for x := -radius; x < radius; x++ {
			if ring := int(math.Hypot(float64(x), float64(y))) / ringWidth; ring%2 == 0 && ring < radius/ringWidth {
				rings.SetNRGBA(radius+x, radius+y, ink)
			}
		}
	}
	return rings
}

// banner draws a wash of colour in the size of an advertisement.
func banner(ink color.NRGBA) image.Image {
	ends := imaging.New(2, 1, color.White)
	ends.SetNRGBA(0, 0, ink)
	return imaging.Resize(ends, 728, 90, imaging.Linear)
}
