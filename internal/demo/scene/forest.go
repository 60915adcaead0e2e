package scene

import "math"

// From the light in the distance to the shade in front.
var forestDepths = []gradient{
	ramp(0xf1f7c4, 0x9ccb78, 0x3b8752, 0x0b2b21),
	ramp(0xe2f3d9, 0x8cc3a0, 0x327a5c, 0x0a2622),
	ramp(0xfdf2b3, 0xb9c962, 0x587f35, 0x17280f),
	ramp(0xe8f9c8, 0x7cc46e, 0x237a45, 0x07261a),
	ramp(0xf6efcf, 0xa9bd85, 0x4d7549, 0x14261c),
}

func paintForest(c *canvas) {
	const layers = 4
	depths := c.blend(forestDepths)
	floor, clearing := c.h*c.between(0.55, 0.76), c.w*c.between(0.1, 0.9)
	conifers := c.chance(0.35)

	c.backdrop(gradient{depths.at(0.3), depths.at(0.12), depths.at(0.25)}, floor)
	c.glow(point{clearing, floor * c.between(0.1, 0.9)}, c.between(150, 300), c.between(160, 320), depths[0], 0.95)
	for layer := range layers {
		nearness := float64(layer) / (layers - 1)
		shade := lerp(0.27, 1, nearness)
		ground := c.hills(lerp(floor, c.h*0.94, nearness), 14+16*nearness)
		if layer == layers-1 {
			c.rays(point{clearing + c.between(-160, 160), -c.between(60, 200)}, depths[0], 0.55)
		}
		level := ground(c.w / 2)
		c.land(ground, min(level+150, c.h), fade(depths.at(shade), depths.at(shade-0.1), level, level+80))
		for range int(c.w / lerp(17, 160, nearness)) {
			x := c.between(-10, c.w+10)
			if c.chance(bell(x, clearing, 50+90*nearness)) {
				continue
			}
			foot := point{x, ground(x) + 6}
			fill := fade(depths.at(shade+0.05), depths.at(shade), 0, level)
			if conifers {
				c.pine(foot, c.h*lerp(0.42, 0.9, nearness)*c.between(0.65, 1.2), fill)
			} else {
				c.trunk(foot, lerp(5, 27, nearness*nearness)*c.between(0.6, 1.5), fill)
			}
		}
		if !conifers {
			c.canopy(lerp(5, 17, nearness), gradient{depths.at(shade - 0.17), depths.at(shade + 0.03)})
		}
		if layer == layers-2 && c.chance(0.45) {
			x := min(max(clearing, 60), c.w-60)
			c.deer(point{x, ground(x) + 4}, c.between(52, 78), solid(depths.at(shade+0.08)))
		}
		c.grass(ground, 40*layer, 34*nearness, gradient{depths.at(shade), depths.at(shade)})
	}
	for range c.count(3, 6) {
		c.fern(c.spot(1, 1.03), c.between(55, 115), solid(depths.at(c.between(0.62, 0.85))))
	}
	for range 30 {
		size := c.between(1.5, 4.5)
		c.glow(c.near(point{clearing, floor}, 210), size, size, hex(0xfff7b8), c.between(0.4, 1))
	}
}

// trunk draws a tree that leaves the top of the picture.
func (c *canvas) trunk(foot point, width float64, fill paint) {
	stem := arc(foot, up+c.between(-0.06, 0.06), foot.y+30, c.between(-0.14, 0.14))
	c.polygon(stem.outline(func(t float64) float64 {
		return width / 2 * (1 - 0.35*t + 0.9*math.Exp(-22*t))
	}), fill)
	for range c.count(1, 3) {
		side := c.side()
		limb := arc(stem.at(c.between(0.45, 0.85)), up+side*c.between(0.6, 1.1), 40+width*c.between(3, 6), -side*0.5)
		c.stroke(limb, width*0.33, 0.6, fill)
	}
}

// canopy hangs sprays of leaves from the top of the picture.
func (c *canvas) canopy(leafSize float64, colours gradient) {
	reach := c.hills(c.h*c.between(0.06, 0.26), c.h*0.24)
	for range 15 {
		x := c.between(0, c.w)
		spray := point{x, reach(x) * c.between(0, 1)}
		for range 22 {
			root, angle := c.near(spray, 20+2*leafSize), c.between(0, math.Pi)
			middle, tip := root.towards(angle, 0.6*leafSize), root.towards(angle, 1.5*leafSize)
			c.leaf(curve{root, middle, tip}, 0.75*leafSize, solid(colours.at(c.between(0, 1))))
		}
	}
}

func (c *canvas) fern(root point, size float64, fill paint) {
	const leaflets = 12
	for range 4 {
		lean := c.between(-0.9, 0.9)
		frond := arc(root, up+lean, size*c.between(0.7, 1), 1.3*lean)
		for i := range leaflets {
			t := float64(i+2) / (leaflets + 1)
			for _, turn := range []float64{-1.1, 1.1} {
				tip := frond.at(t).towards(frond.heading(t)+turn, size*0.2*(1.1-t))
				c.polygon([]point{frond.at(t), tip, frond.at(t - 0.08)}, fill)
			}
		}
	}
}

// A deer one unit tall, facing right, with the ground at the origin.
var deer = []point{
	{-0.4, -0.6}, {-0.3, -0.64}, {-0.05, -0.61}, {0.15, -0.65}, {0.24, -0.76}, {0.28, -0.88}, // back
	{0.2, -1}, {0.27, -0.98}, {0.32, -0.92}, {0.38, -0.92}, {0.5, -0.84}, {0.49, -0.8}, {0.38, -0.79}, // head
	{0.34, -0.62}, {0.27, -0.45}, {0.24, -0.22}, {0.25, 0}, {0.21, 0}, {0.19, -0.22}, {0.17, -0.36}, // chest
	{0.12, -0.2}, {0.1, 0}, {0.06, 0}, {0.07, -0.2}, {0.08, -0.36}, {-0.08, -0.36}, {-0.19, -0.4}, // forelegs
	{-0.24, -0.22}, {-0.2, 0}, {-0.24, 0}, {-0.3, -0.23}, {-0.29, -0.34}, {-0.38, -0.21}, // hind legs
	{-0.39, 0}, {-0.43, 0}, {-0.44, -0.24}, {-0.39, -0.36}, {-0.41, -0.52}, {-0.47, -0.5},
}

func (c *canvas) deer(feet point, height float64, fill paint) {
	side := c.side()
	c.polygon(place(deer, feet, side*height, height), fill)
	for _, lean := range []float64{-0.8, 0.35} {
		antler := arc(feet.plus(0.34*side*height, -0.9*height), up+side*lean, 0.34*height, -side*lean)
		c.stroke(antler, height/32, 0.7, fill)
		for _, t := range []float64{0.35, 0.65} {
			c.stroke(arc(antler.at(t), up+side*0.6, 0.12*height, -side*0.5), height/45, 0.5, fill)
		}
	}
}
