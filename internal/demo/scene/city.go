package scene

// From the zenith to the glow over the streets.
var nightSkies = []gradient{
	ramp(0x080e30, 0x1c2b72, 0x6a5ab8),
	ramp(0x05122b, 0x12386b, 0x3888b8),
	ramp(0x0b0722, 0x2c1654, 0x93407f),
	ramp(0x070b1e, 0x1d2450, 0x8a5a6e),
}

var (
	windowLights = []rgb{hex(0xffd57e), hex(0xffc15e), hex(0xffe9b8), hex(0xffd57e), hex(0xa8e2ff)}
	neonLights   = []rgb{hex(0xff4f9a), hex(0x3fd8ff), hex(0xffa63d), hex(0xb07bff)}
)

func paintCity(c *canvas) {
	const layers = 3
	sky := c.blend(nightSkies)
	street, harbour := c.h, c.chance(0.7)
	if harbour {
		street *= c.between(0.58, 0.84)
	}
	c.backdrop(sky, street)
	c.stars(140, street)
	c.glow(c.spot(0.1, 0.5), c.between(150, 300), c.between(90, 200), sky[2], 0.55)
	c.clouds(street, 3, sky.at(0.8), sky[2].lit(white, 0.12))
	if c.chance(0.85) {
		c.moon(point{c.w * c.between(0.1, 0.9), street * c.between(0.12, 0.35)}, c.between(13, 34))
	}
	downtown, sprawl := c.w*c.between(0.05, 0.95), c.between(80, 240)
	for layer := range layers {
		nearness := float64(layer) / (layers - 1)
		c.glow(point{downtown + c.between(-220, 220), street}, c.between(160, 320), street*0.6, pick(c, neonLights), 0.42)
		wall := sky.at(0.72).mix(hex(0x060818), 0.15+0.72*nearness)
		for x := -c.between(0, 20); x < c.w; {
			width := c.between(20, 40) * (1 + 0.55*nearness)
			height := street * (0.2 + 0.62*bell(x, downtown, sprawl)) * c.between(0.4, 1) * (1.08 - 0.38*nearness)
			c.tower(point{x, street - height}, width, height, wall, 0.3+0.7*nearness)
			x += width + c.between(-3, 18*nearness)
		}
	}
	c.streetLamps(street)
	if harbour {
		c.water(street, c.between(5, 13), sky[0])
	}
}

func (c *canvas) streetLamps(street float64) {
	bustle := c.noise()
	for x := 0.0; x < c.w; x += c.between(9, 26) {
		lamp, size := point{x, street - 4}, 7+9*bustle.at(x/90, 0)
		if size > 3 {
			c.glow(lamp, size, size, pick(c, []rgb{windowLights[1], windowLights[1], pick(c, neonLights)}), 0.7)
			c.disc(lamp, 1.1, white)
		}
	}
}

func (c *canvas) moon(centre point, radius float64) {
	c.glow(centre, 6*radius, 6*radius, hex(0x8fa5ee), 0.4)
	c.glow(centre, 2*radius, 2*radius, hex(0xdfe6ff), 0.6)
	c.disc(centre, radius, hex(0xfbf6e2))
	for range 6 {
		size := radius * c.between(0.12, 0.3)
		c.blot(c.near(centre, 0.62*radius), size, size, hex(0xc9c7c6), 0.45)
	}
}

// tower draws a building from its top left corner. Its lights shine through
// the haze with the given brightness.
func (c *canvas) tower(corner point, width, height float64, wall rgb, brightness float64) {
	c.block(corner, width, height+1, solid(wall))
	c.block(corner, width*0.16, height+1, solid(wall.lit(hex(0x6f7fd0), 0.1)))
	if height > 70 {
		c.roof(corner, width, wall, brightness)
	}
	columns := int(width / c.between(5.5, 8))
	pitch, storey := (width-4)/float64(columns), float64(c.count(6, 9))
	light, occupancy := pick(c, windowLights), c.between(0.2, 0.7)
	for y := 6.0; y < height-6; y += storey {
		busy := occupancy * c.between(0.2, 1.6) // whole floors work late
		for column := range columns {
			glow := 0.05
			if c.chance(busy) {
				glow = brightness * c.between(0.45, 1)
			}
			c.block(corner.plus(3.5+pitch*float64(column), y), float64(int(pitch*0.55)), float64(int(storey/2)), solid(wall.mix(light, glow)))
		}
	}
}

func (c *canvas) roof(corner point, width float64, wall rgb, brightness float64) {
	middle := corner.plus(width/2, 1)
	switch c.count(0, 4) {
	case 0: // a mast with a beacon
		tip := middle.plus(0, -c.between(22, 44))
		c.block(corner.plus(width*0.2, -8), width*0.6, 9, solid(wall))
		c.polygon([]point{middle.plus(-2, 0), tip, middle.plus(2, 0)}, solid(wall))
		c.glow(tip, 6, 6, hex(0xff4040), brightness)
	case 1: // a floodlit spire
		tip := middle.plus(0, -width*c.between(0.6, 1.2))
		lit := wall.mix(pick(c, neonLights), 0.75*brightness)
		c.polygon([]point{corner.plus(0, 1), tip, corner.plus(width-1, 1)}, fade(lit, wall, tip.y, corner.y))
	case 2: // a neon crown
		neon := pick(c, neonLights)
		c.glow(middle, width, 16, neon, 0.5*brightness)
		c.block(corner, width, 2, solid(wall.mix(neon, brightness)))
	}
}
