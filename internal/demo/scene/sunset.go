package scene

import "math"

// From the zenith to the horizon.
var sunsetSkies = []gradient{
	ramp(0x2d1b5a, 0x8a3578, 0xee5d5b, 0xffb25b),
	ramp(0x51204f, 0xb83a52, 0xf77a3c, 0xffd166),
	ramp(0x34407c, 0xa75a8e, 0xf58a6e, 0xffcf8a),
	ramp(0x7a2236, 0xd4452f, 0xfb8b2a, 0xffd35c),
	ramp(0x55357f, 0xc9508a, 0xff8a7a, 0xffc890),
	ramp(0x6b4468, 0xd97458, 0xffab4f, 0xffe49a),
}

func paintSunset(c *canvas) {
	sky := c.blend(sunsetSkies)
	horizon := c.h * c.between(0.45, 0.8)
	radius := c.between(18, 46)
	sun := point{c.w * c.between(0.12, 0.88), horizon - c.between(0.3*radius, 0.42*horizon)}
	shadow := sky[0].mix(hex(0x120816), 0.78)

	c.backdrop(sky, horizon)
	c.glow(sun, c.between(240, 400), c.between(150, 240), hex(0xffa83c), 0.75)
	c.clouds(horizon, c.between(3.5, 6), sky[2].mix(sky[1], 0.3), sky[2].mix(sky[3], 0.55))
	c.glow(sun, 3.4*radius, 3.2*radius, hex(0xffd98a), 0.85)
	c.blot(sun, radius, 2.5, hex(0xfff6d6), 1)
	for layer := range c.count(1, 3) {
		c.headland(horizon, sun, sky[1].mix(shadow, 0.2+0.3*float64(layer)), sky[2])
	}
	c.water(horizon, c.between(9, 18), sky[0].mix(shadow, 0.3))
	c.glitter(sun.x, horizon, radius)

	if c.chance(0.6) {
		c.birds(c.spot(0.15, 0.35), shadow)
	}
	if c.chance(0.55) {
		c.palmShore(shadow)
	} else {
		c.sailboat(point{c.w * c.between(0.15, 0.85), lerp(horizon, c.h, c.between(0.2, 0.6))}, c.between(50, 130), shadow)
	}
}

// headland draws land on the horizon, kept low where it would hide the sun.
func (c *canvas) headland(horizon float64, sun point, colour, haze rgb) {
	shape, centre := c.noise(), c.between(0, c.w)
	width, height := c.between(70, 220), horizon*c.between(0.15, 0.55)
	c.land(func(x float64) float64 {
		rise := bell(x, centre, width) * (1 + 0.4*shape.jagged(x/70)) * (1 - 0.85*bell(x, sun.x, 130))
		return horizon + 2 - height*rise
	}, horizon, fade(colour, colour.mix(haze, 0.3), horizon-height, horizon))
}

// glitter draws the sun's path across the water.
func (c *canvas) glitter(x, horizon, width float64) {
	c.glow(point{x, horizon}, 3*width, 1.2*(c.h-horizon), hex(0xff9d45), 0.45)
	for range 160 {
		nearness := c.between(0, 1) * c.between(0.2, 1)
		at := point{x + c.random.NormFloat64()*width*(0.35+0.7*nearness), lerp(horizon+1, c.h, nearness)}
		c.glow(at, c.between(6, 20)*(0.7+1.5*nearness), 1.1+1.6*nearness, hex(0xffe9b0), c.between(0.4, 0.95))
	}
}

func (c *canvas) palmShore(colour rgb) {
	side := c.side()
	edge, height, width, shape := c.w*(0.5+side/2), c.h*c.between(0.08, 0.24), c.w*c.between(0.3, 0.6), c.noise()
	shore := func(x float64) float64 { return c.h + 10 - height*bell(x, edge, width)*(1+0.2*shape.jagged(x/50)) }
	c.land(shore, c.h, solid(colour))
	for range c.count(1, 3) {
		x := edge - side*width*c.between(0.08, 0.7)
		trunk := arc(point{x, shore(x) + 6}, up-side*c.between(0, 0.5), c.h*c.between(0.35, 0.72), side*c.between(-0.2, 0.5))
		c.palm(trunk, solid(colour))
	}
}

func (c *canvas) palm(trunk curve, fill paint) {
	const fronds, leaflets = 9, 13
	size := 30 + 0.22*trunk.from.distance(trunk.to)
	c.stroke(trunk, size/8, size/18, fill)
	for i := range fronds {
		angle := up + 3.9*(float64(i)/(fronds-1)-0.5) + c.between(-0.15, 0.15)
		frond := arc(trunk.to, angle, size*c.between(0.85, 1.15), 1.15*math.Cos(angle))
		c.stroke(frond, 2.5, 0.6, fill)
		for j := range leaflets {
			t := float64(j+2) / (leaflets + 1)
			root, length := frond.at(t), size*0.26*(1.25-0.8*t)
			for _, turn := range []float64{-0.65, 0.65} {
				tip := root.towards(frond.heading(t)+turn, length).plus(0, 0.35*length)
				c.polygon([]point{root, tip, frond.at(t - 0.06)}, fill)
			}
		}
	}
}

// The parts of a sailboat one unit tall, with its waterline at the origin.
var sailboat = [][]point{
	{{-0.36, -0.08}, {0.42, -0.1}, {0.3, 0}, {-0.31, 0}},
	{{0.01, -1}, {0.025, -1}, {0.025, -0.08}, {0.01, -0.08}},
	{{0, -0.97}, {0, -0.14}, {-0.35, -0.15}, {-0.25, -0.47}, {-0.13, -0.75}},
	{{0.04, -0.88}, {0.2, -0.56}, {0.39, -0.13}, {0.06, -0.15}, {0.08, -0.5}},
}

func (c *canvas) sailboat(at point, height float64, colour rgb) {
	width := height * c.side()
	for _, part := range sailboat {
		c.polygon(place(part, at, width, height), solid(colour))
	}
	for depth := 1.5; depth < 0.3*height; depth += c.between(2.5, 4.5) {
		length := (0.66*height - 1.7*depth) * c.between(0.7, 1)
		c.leaf(arc(at.plus(c.between(-5, 5)-length/2, depth), 0, length, 0), 1.8, solid(colour))
	}
}
