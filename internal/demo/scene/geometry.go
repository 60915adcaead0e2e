package scene

import "math"

// A point is in pixels, with y growing downwards.
type point struct{ x, y float64 }

// up is the angle that points to the top of the picture.
const up = -math.Pi / 2

func (p point) plus(dx, dy float64) point { return point{p.x + dx, p.y + dy} }

func (p point) towards(angle, length float64) point {
	sin, cos := math.Sincos(angle)
	return p.plus(cos*length, sin*length)
}

func (p point) distance(q point) float64 {
	return math.Sqrt((p.x-q.x)*(p.x-q.x) + (p.y-q.y)*(p.y-q.y))
}

// A curve is a quadratic Bézier curve.
type curve struct{ from, via, to point }

// arc starts at the angle and has turned by about bend at its end.
func arc(from point, angle, length, bend float64) curve {
	via := from.towards(angle, length/2)
	return curve{from, via, via.towards(angle+bend, length/2)}
}

func (k curve) at(t float64) point {
	return point{
		lerp(lerp(k.from.x, k.via.x, t), lerp(k.via.x, k.to.x, t), t),
		lerp(lerp(k.from.y, k.via.y, t), lerp(k.via.y, k.to.y, t), t),
	}
}

// heading returns the curve's angle at t.
func (k curve) heading(t float64) float64 {
	return math.Atan2(
		lerp(k.via.y-k.from.y, k.to.y-k.via.y, t),
		lerp(k.via.x-k.from.x, k.to.x-k.via.x, t))
}

// outline returns the edge of a ribbon that follows the curve, and reaches
// halfWidth(t) to either side of it.
func (k curve) outline(halfWidth func(t float64) float64) []point {
	steps := min(4+int(k.from.distance(k.to)/5), 20)
	edge := make([]point, 2*(steps+1))
	for i := range steps + 1 {
		t := ease(float64(i) / float64(steps)) // crowds the points into the tips, which turn fastest
		spine, across, reach := k.at(t), k.heading(t)+math.Pi/2, halfWidth(t)
		edge[i], edge[len(edge)-1-i] = spine.towards(across, reach), spine.towards(across, -reach)
	}
	return edge
}

// place scales a figure about its origin and moves it. A negative width mirrors it.
func place(figure []point, at point, width, height float64) []point {
	placed := make([]point, len(figure))
	for i, p := range figure {
		placed[i] = at.plus(p.x*width, p.y*height)
	}
	return placed
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

func clamp(t float64) float64 {
	switch {
	case t < 0:
		return 0
	case t > 1:
		return 1
	}
	return t
}

// ease is the smoothstep function.
func ease(t float64) float64 {
	t = clamp(t)
	return t * t * (3 - 2*t)
}

// bell is 1 at the centre and has all but vanished at twice the width.
func bell(x, centre, width float64) float64 {
	d := (x - centre) / width
	return math.Exp(-d * d)
}
