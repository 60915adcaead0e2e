package copies

import "math"

// An octave is a picture at one resolution, blurred more at each level.
type octave struct {
	levels, responses [levelsPerOctave + 2]plane
}

func blurAt(level float64) float64 { return firstBlur * math.Exp2(level/levelsPerOctave) }

func newOctave(base plane) *octave {
	var o octave
	for i := range o.levels {
		blur := blurAt(float64(i))
		if i > 0 {
			had := blurAt(float64(i - 1))
			base = base.blurred(math.Sqrt(blur*blur - had*had))
		}
		o.levels[i], o.responses[i] = base, response(base, blur)
	}
	return &o
}

// spots returns the peaks of the response, in the octave's own pixels.
func (o *octave) spots() []spot {
	var spots []spot
	for level := 1; level <= levelsPerOctave; level++ {
		r := o.responses[level]
		marks := peaks(o.responses[level-1], r, o.responses[level+1], minStrength*minStrength)
		margin := max(int(blurAt(float64(level))*patternSpan*(0.5-overhang)), 2)
		for y := margin; y < r.h-margin; y++ {
			for x := margin; x < r.w-margin; x++ {
				if marks[y*r.w+x] != 0 {
					spots = append(spots, o.spotAt(level, x, y))
				}
			}
		}
	}
	return spots
}

// spotAt places a peak between pixels and levels, by fitting parabolas.
func (o *octave) spotAt(level, x, y int) spot {
	r := o.responses[level]
	i := y*r.w + x
	s := spot{x: float64(x) + 0.5, y: float64(y) + 0.5, merit: math.Sqrt(float64(r.pix[i]))}
	dx, dy := r.slope(i)
	xx, yy, xy := r.curvature(i)
	if det := xx*yy - xy*xy; det > 0 {
		s.x += float64(min(max((xy*dy-yy*dx)/det, -1), 1))
		s.y += float64(min(max((xy*dx-xx*dy)/det, -1), 1))
	}
	root := func(l int) float64 { return math.Sqrt(float64(o.responses[l].sample(s.x, s.y))) }
	finer, here, coarser := root(level-1), root(level), root(level+1)
	between := 0.0
	if bend := 2*here - finer - coarser; bend > 0 {
		between = min(max((coarser-finer)/(2*bend), -1), 1)
	}
	s.size = blurAt(float64(level) + between)

	switch xx, yy, xy := o.levels[level].curvature(i); {
	case xx*yy < xy*xy:
		s.kind = saddle
	case xx > 0:
		s.kind = dark
	}
	s.pattern = patternAround(o.levels[level-1], s)
	return s
}

func halved(p plane) plane {
	half := newPlane(p.w/2, p.h/2)
	for y := range half.h {
		upper, lower := p.row(2*y), p.row(2*y+1)
		for x := range half.w {
			half.pix[y*half.w+x] = (upper[2*x] + upper[2*x+1] + lower[2*x] + lower[2*x+1]) / 4
		}
	}
	return half
}
