package scene

import "math"

// From the zenith to the horizon.
var mountainSkies = []gradient{
	ramp(0x2a6cb8, 0x74b0e3, 0xdcecf6),
	ramp(0x3f79b5, 0x9cc3e0, 0xfbe8d3),
	ramp(0x1d5099, 0x5d9bd8, 0xc7e1f4),
	ramp(0x5b7fb8, 0xb0bfe2, 0xf9dfdc),
	ramp(0x4d88aa, 0xa3cad8, 0xeef4ee),
}

var mountainValleys = []rgb{hex(0x123c3f), hex(0x16304d), hex(0x1f4535), hex(0x222f52)}

// A massif is the look that the peaks of one picture share.
type massif struct {
	base       float64 // the height at which the peaks vanish in haze
	sunSide    float64
	snowShare  float64
	haze, rock rgb
	snow       rgb
}

func paintMountains(c *canvas) {
	sky, valley := c.blend(mountainSkies), pick(c, mountainValleys)
	base := c.h * c.between(0.58, 0.82)
	m := massif{
		base: base, sunSide: c.side(), snowShare: c.between(0.3, 0.55),
		haze: sky.at(0.72), rock: hex(0x66728f).mix(sky[0], 0.2), snow: white.mix(sky[2], 0.3),
	}
	c.backdrop(sky, base)
	c.glow(point{c.w * (0.5 + m.sunSide*c.between(0.1, 0.5)), base * c.between(0, 0.4)}, 300, 240, hex(0xfff3dc), 0.6)
	c.clouds(base, c.between(2, 3.5), sky[2], white)
	for range c.count(2, 3) {
		c.peak(m, point{c.between(0, c.w), base * c.between(0.42, 0.65)}, 0.55)
	}
	for i := range c.count(1, 3) {
		c.peak(m, point{c.w * c.between(0.08, 0.92), base * (c.between(0.12, 0.3) + 0.14*float64(i))}, 0.06)
	}

	if c.chance(0.55) {
		c.woodedSlope(c.hills(base-10, 16), base, 13, m.haze.mix(valley, 0.62), m.haze.mix(valley, 0.5))
		c.water(base, c.between(1.5, 5), sky[0].mix(valley, 0.5))
	} else {
		for i := range 3 {
			nearness := float64(i) / 2
			colour := m.haze.mix(valley, 0.35+0.5*nearness)
			slope := c.hills(lerp(base-12, c.h, 0.68*nearness), 22+14*nearness)
			c.woodedSlope(slope, c.h, 10+18*nearness, colour, colour.mix(m.haze, 0.45))
		}
	}
	c.pineShore(valley.mix(black, 0.4))
}

// peak draws a mountain with a sunlit and a shaded face, veiled by the share
// distance of haze.
func (c *canvas) peak(m massif, summit point, distance float64) {
	outline, spur, gullies := c.noise(), c.noise(), c.noise()
	height, lean := m.base-summit.y, c.between(-0.3, 0.3)
	left, right := c.between(0.65, 1.15), c.between(0.65, 1.15)
	skyline := func(x float64) float64 {
		drop := max((summit.x-x)*left, (x-summit.x)*right)
		return summit.y + drop*(1-0.22*clamp(drop/(1.5*height))) + min(drop*0.55, 34)*outline.jagged(x/55)
	}
	// The ridge between the two faces, and the ribs that run down from it, are
	// looked up: noise for every pixel would take most of the drawing time.
	ridge, ribs := make([]float64, c.bounds.Max.Y), make([]float64, 1024)
	for y := range ridge {
		drop := float64(y) - summit.y
		ridge[y] = summit.x + drop*lean + min(drop, 44)*spur.jagged(drop/38)
	}
	for i := range ribs {
		ribs[i] = gullies.jagged(float64(i) / 24)
	}
	shadedRock, shadedSnow := m.rock.mix(hex(0x1b2c55), 0.58), m.snow.mix(hex(0x5f86c4), 0.58)
	c.land(skyline, m.base+40, func(x, y float64) rgb {
		drop, across := (y-summit.y)/height, x-ridge[int(y)]
		rib := ribs[int(math.Abs(2048+across*0.5/(0.35+math.Abs(drop))))%len(ribs)]
		sun := clamp(across*m.sunSide+0.5) * (1 - 0.4*clamp((rib-0.12)*14))
		snow := clamp((m.snowShare + 0.3*rib - drop) * height)
		colour := shadedRock.mix(shadedSnow, snow).mix(m.rock.mix(m.snow, snow), sun)
		return colour.mix(m.haze, lerp(distance, 1, clamp(0.85*drop*drop)))
	})
}

// woodedSlope draws a hill whose skyline is edged with pines.
func (c *canvas) woodedSlope(skyline func(x float64) float64, bottom, treeHeight float64, top, mist rgb) {
	level := skyline(c.w / 2)
	fill, clumps := fade(top, mist, level, level+90), c.noise()
	c.land(skyline, bottom, fill)
	for x := 0.0; x < c.w; x += treeHeight * c.between(0.12, 0.4) {
		if y := skyline(x); y < bottom && clumps.at(x/70, 0) > -0.4 {
			c.pine(point{x, y + treeHeight/5}, treeHeight*c.between(0.6, 1.3), fill)
		}
	}
}

// pineShore frames the view with a stand of pines on a bank in the foreground.
func (c *canvas) pineShore(colour rgb) {
	centre := c.w * (0.5 + c.side()*c.between(0.25, 0.5))
	width, height, tallest := c.w*c.between(0.15, 0.4), c.between(24, 60), c.h*c.between(0.22, 0.6)
	bank := func(x float64) float64 { return c.h + 6 - height*bell(x, centre, width) }
	c.land(bank, c.h, solid(colour))
	for range c.count(4, 9) {
		x := centre + width*c.between(-1, 1)
		c.pine(point{x, bank(x) + 6}, tallest*c.between(0.6, 1)*bell(x, centre, width), solid(colour))
	}
}
