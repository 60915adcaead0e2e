package copies

import (
	"cmp"
	"math"
	"slices"
)

// These were chosen on photos from COCO, for the most keys found again in crops.
const (
	// searchArea is the number of pixels at which content is searched for spots:
	// about what a 150-pixel square has, so that small copies show the same ones.
	searchArea = 20000
	// Sizes begin one step above firstBlur, and double in levelsPerOctave steps.
	firstBlur, levelsPerOctave, octaves = 1.3, 3, 3
	// minStrength is in levels; JPEG's blocks on a plain ground stay below it.
	minStrength = 0.6
	// overhang is the share of a pattern's side that may lie outside the content.
	overhang = 0.15

	maxSpots = 128
	// crowding is the merit that a spot loses for each better one nearby.
	crowding = 0.25
)

// A spot is a blob or saddle, whose place and size follow the picture's content
// through cropping and scaling: a peak of the Hessian's determinant (Lindeberg, 1998).
type spot struct {
	x, y, size float64 // in the thumbnail's pixels; size is a Gaussian's sigma
	merit      float64 // how likely a copy is to show it too; only the order counts
	kind       kind
	pattern    pattern
}

type kind uint8

const (
	light kind = iota
	dark
	saddle
)

// findSpots returns the content's spots, best first.
func findSpots(luma plane, content Region) []spot {
	if min(content.width(), content.height()) < minContent {
		return nil
	}
	step := math.Sqrt(content.Area() / searchArea)
	w, h := int(content.width()/step), int(content.height()/step)
	searched := Region{content.Left, content.Top, content.Left + float64(w)*step, content.Top + float64(h)*step}
	base := luma.view(searched, w, h, firstBlur)

	var spots []spot
	for range octaves {
		o := newOctave(base)
		for _, s := range o.spots() {
			s.x, s.y, s.size = content.Left+s.x*step, content.Top+s.y*step, s.size*step
			s.merit *= math.Sqrt(s.size) // large spots outlast reduction
			spots = append(spots, s)
		}
		base, step = halved(o.levels[levelsPerOctave]), 2*step
	}
	return spreadOut(spots, content)
}

// spreadOut ranks spots so that no busy corner, such as a watermark, takes all the first places.
func spreadOut(found []spot, content Region) []spot {
	spots := make([]*spot, len(found)) // a spot is too large to be sorted quickly
	for i := range found {
		spots[i] = &found[i]
	}
	byMerit := func(a, b *spot) int { return cmp.Compare(b.merit, a.merit) }
	slices.SortFunc(spots, byMerit)
	near := content.Area() / 64 // the square of a distance
	for i, s := range spots {
		better := 0
		for _, other := range spots[:i] {
			if dx, dy := s.x-other.x, s.y-other.y; dx*dx+dy*dy < near {
				better++
			}
		}
		s.merit /= 1 + crowding*float64(better)
	}
	slices.SortFunc(spots, byMerit)
	best := make([]spot, min(len(spots), maxSpots))
	for i := range best {
		best[i] = *spots[i]
	}
	return best
}
