package features

import (
	"cmp"
	"image"
	"slices"
)

const (
	maxSwatches = 5
	// swatchRadius is the distance in RGB within which two shades are one colour.
	swatchRadius = 48
)

// A Swatch is one of a picture's main colours.
type Swatch struct {
	R, G, B uint8
	Share   float32 // of the picture's area, from 0 to 1
}

// A shade is a sum of similar pixels.
type shade struct{ r, g, b, count int32 }

func (s *shade) add(t shade) { *s = shade{s.r + t.r, s.g + t.g, s.b + t.b, s.count + t.count} }

func (s shade) near(t shade) bool {
	r, g, b := s.r/s.count-t.r/t.count, s.g/s.count-t.g/t.count, s.b/s.count-t.b/t.count
	return r*r+g*g+b*b < swatchRadius*swatchRadius
}

// dominantColors sorts pixels into a 4×4×4 grid of shades, then joins those that
// the grid's walls split.
func dominantColors(picture *image.NRGBA) []Swatch {
	var cells [64]shade
	for p := picture.Pix; len(p) >= 4; p = p[4:] {
		cells[p[0]>>6<<4|p[1]>>6<<2|p[2]>>6].add(shade{int32(p[0]), int32(p[1]), int32(p[2]), 1})
	}
	shades := joinShades(slices.DeleteFunc(cells[:], func(s shade) bool { return s.count == 0 }))
	swatches := make([]Swatch, min(len(shades), maxSwatches))
	for i := range swatches {
		s := shades[i]
		share := float32(s.count) / float32(len(picture.Pix)/4)
		swatches[i] = Swatch{uint8(s.r / s.count), uint8(s.g / s.count), uint8(s.b / s.count), share}
	}
	return swatches
}

// joinShades adds each shade to the largest one near it, and returns those that
// remain, largest first.
func joinShades(shades []shade) []shade {
	largestFirst := func(s, t shade) int { return cmp.Compare(t.count, s.count) }
	slices.SortStableFunc(shades, largestFirst)
	joined := shades[:0]
	for _, s := range shades {
		if i := slices.IndexFunc(joined, s.near); i >= 0 {
			joined[i].add(s)
		} else {
			joined = append(joined, s)
		}
	}
	slices.SortStableFunc(joined, largestFirst)
	return joined
}
