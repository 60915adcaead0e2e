package scene

import "math"

// From the surface to the deep.
var seas = []gradient{
	ramp(0x5fe0dc, 0x129cbd, 0x0a4a80),
	ramp(0x6ad4f2, 0x1587c9, 0x0b3a7c),
	ramp(0x86ecd2, 0x17a5ad, 0x09516e),
	ramp(0x3cc3dd, 0x0c75ab, 0x082f5e),
}

var (
	coralColours = []rgb{hex(0xff6f7d), hex(0xff9a56), hex(0xd672d8), hex(0xffc95c), hex(0xf2558f), hex(0x8f7df0)}
	// The body, the stripes and the fins.
	fishColours = []gradient{
		ramp(0xff7a21, 0xfff8ee, 0xe2520f),
		ramp(0xffd930, 0x1c2a4d, 0xffb219),
		ramp(0xffe14d, 0xfffbe0, 0xf7b818),
		ramp(0x2447d8, 0x14206b, 0xffd930),
		ramp(0xff6584, 0xffd3c2, 0xb23fc4),
	}
)

func paintReef(c *canvas) {
	sea, sun := c.blend(seas), c.w*c.between(0, 1)
	c.backdrop(sea, c.h)
	c.glow(point{sun, 0}, 300, c.h*c.between(0.4, 0.8), hex(0xd9fff4), 0.75)
	far := c.hills(c.h*c.between(0.55, 0.75), 85)
	c.land(far, c.h, fade(sea.at(0.76), sea.at(0.92), 0.4*c.h, c.h))
	c.kelp(far, solid(sea.at(0.8)))
	c.rays(point{sun, -c.between(80, 220)}, hex(0xc8fff2), 0.42)
	c.shoal(c.spot(0.2, 0.5), sea.at(0.95))

	c.coralBank(c.hills(c.h*c.between(0.72, 0.85), 70), sea[2].mix(black, 0.15), sea.at(0.75), 0.55)
	c.coralBank(c.hills(c.h*0.95, 42), sea[2].mix(hex(0x0a0f2e), 0.7), sea[2], 0.05)

	colours, side := pick(c, fishColours), c.side()
	lanes := c.random.Perm(7) // one fish to a depth, so that none hides another
	for i, lane := range lanes[:c.count(3, 6)] {
		if c.chance(0.3) {
			colours, side = pick(c, fishColours), c.side()
		}
		c.fish(point{c.w * c.between(0.1, 0.9), c.h * (0.12 + 0.1*float64(lane))}, c.between(28, 46)+9*float64(i), side, colours)
	}
	for range 2 {
		c.bubbles(c.spot(0.4, 0.8))
	}
}

func (c *canvas) kelp(bed func(x float64) float64, fill paint) {
	for range c.count(2, 4) {
		clump := c.between(0, c.w)
		for range 4 {
			x := clump + c.between(-22, 22)
			c.leaf(arc(point{x, bed(x) + 30}, up+c.between(-0.3, 0.3), c.between(80, 190), c.between(-0.7, 0.7)), 9, fill)
		}
	}
}

// coralBank draws rock overgrown with coral, veiled by the share distance of water.
func (c *canvas) coralBank(bed func(x float64) float64, rock, water rgb, distance float64) {
	size := lerp(34, 16, distance)
	colour := func() rgb { return pick(c, coralColours).mix(water, distance) }
	for x := c.between(0, 40); x < c.w; x += size * c.between(1.2, 3) {
		root := point{x, bed(x) + 8}
		if c.chance(0.65) {
			height, tip := size*c.between(0.8, 1.5), colour()
			c.branch(root, up, height, 4, fade(tip.lit(white, 0.25*(1-distance)), tip.mix(rock, 0.6), root.y-3*height, root.y))
		} else {
			c.sponges(root, size, colour(), rock)
		}
	}
	c.land(bed, c.h, solid(rock))
	for range 14 {
		x := c.between(0, c.w)
		c.anemone(point{x, bed(x) + c.between(8, 60)}, size*c.between(0.5, 1.1), colour(), rock)
	}
}

// branch draws a staghorn coral that forks the given number of times.
func (c *canvas) branch(root point, angle, length float64, forks int, fill paint) {
	limb, width := arc(root, angle, length, (up-angle)*0.4), 2+length*0.16
	c.stroke(limb, width, width*0.82, fill)
	c.disc(limb.to, width*0.41, fill(limb.to.x, limb.to.y))
	if forks == 0 {
		return
	}
	for _, side := range []float64{-1, 1} {
		if c.chance(0.9) {
			c.branch(limb.to, limb.heading(1)+side*c.between(0.35, 0.8), length*c.between(0.6, 0.85), forks-1, fill)
		}
	}
}

func (c *canvas) sponges(root point, size float64, colour, rock rgb) {
	for range c.count(3, 5) {
		lean, width := c.between(-0.5, 0.5), size*c.between(0.32, 0.48)
		tube := arc(root.plus(lean*size, 6), up+lean, size*c.between(1.2, 2.6), -0.7*lean)
		c.stroke(tube, 0.6*width, width, fade(colour, colour.mix(rock, 0.75), tube.to.y, root.y))
		c.disc(tube.to, width/2, colour.lit(white, 0.15))
		c.disc(tube.to, width*0.3, colour.mix(rock, 0.65))
	}
}

func (c *canvas) anemone(root point, size float64, colour, rock rgb) {
	const tentacles = 13
	fill := radial(rock, colour, root, size)
	for i := range tentacles {
		lean := 2.6 * (float64(i)/(tentacles-1) - 0.5)
		tentacle := arc(root, up+lean, size*c.between(0.75, 1.1), c.between(-0.5, 0.5))
		c.stroke(tentacle, size/7, size/10, fill)
		c.disc(tentacle.to, size/14, colour)
	}
}

// The tail of a fish one unit long that faces right, with its middle at the origin.
var fishTail = []point{{-0.36, 0}, {-0.52, -0.15}, {-0.68, -0.21}, {-0.62, 0}, {-0.68, 0.21}, {-0.52, 0.15}}

// shoal draws a ribbon of distant fish.
func (c *canvas) shoal(centre point, colour rgb) {
	side, slope := c.side(), c.between(-0.4, 0.4)
	for range c.count(18, 45) {
		along, length := c.random.NormFloat64()*60, c.between(8, 15)
		at := centre.plus(along, slope*along+c.random.NormFloat64()*17)
		c.leaf(arc(at.plus(-length/2, 0), 0, length, 0), length*0.38, solid(colour))
		c.polygon(place(fishTail, at, side*length, length*0.8), solid(colour))
	}
}

func (c *canvas) fish(at point, length, side float64, colours gradient) {
	body, stripe, fin := colours[0], colours[1], solid(colours[2])
	depth := length * c.between(0.46, 0.62)
	along := func(x, y float64) point { return at.plus(x*side*length, y*depth) }

	c.polygon(place(fishTail, at, side*length, length), fin)
	c.leaf(curve{along(0.25, -0.3), along(0, -0.66), along(-0.34, -0.36)}, depth*0.36, fin)
	c.leaf(curve{along(0.05, 0.3), along(-0.1, 0.55), along(-0.3, 0.42)}, depth*0.26, fin)
	outline := curve{along(-0.46, 0), at, along(0.5, 0)}.outline(func(t float64) float64 {
		return depth * (0.06*(1-t) + 0.47*math.Pow(math.Abs(math.Sin(math.Pi*math.Pow(t, 1.2))), 0.7))
	})
	c.polygon(outline, func(x, y float64) rgb {
		u, v := (x-at.x)*side/length, (y-at.y)/depth
		band := clamp((math.Cos((u+0.16*v*v-0.22)*22) - 0.5) * length / 16)
		if u > 0.36 {
			band = 0
		}
		return body.mix(stripe, band).mix(hex(0x12345e), 0.4*ease(v+0.25))
	})
	c.leaf(curve{along(0.14, 0.08), along(0.04, 0.18), along(-0.06, 0.2)}, depth*0.17, fin)
	c.disc(along(0.35, -0.08), length*0.042, white)
	c.disc(along(0.355, -0.08), length*0.028, hex(0x10142a))
}

func (c *canvas) bubbles(at point) {
	for range c.count(5, 10) {
		at = at.plus(c.between(-9, 9), -c.between(10, 30))
		radius := c.between(1.5, 5.5)
		c.blot(at, radius, 1, white, 0.25)
		c.blot(at.plus(-radius/3, -radius/3), radius/3, 1, white, 0.8)
	}
}
