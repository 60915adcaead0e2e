package scene

import (
	"math"
	"slices"
)

// The meadow out of focus, from the top down.
var meadows = []gradient{
	ramp(0xfdf0d5, 0xc9dc9a, 0x4f8a4b),
	ramp(0xd3ebf5, 0xb9dba8, 0x44824f),
	ramp(0xfbe0dc, 0xd5d9a0, 0x5c8a4a),
	ramp(0x9dbb72, 0x5a8a4c, 0x24492f),
}

// Petals, from the base to the tip.
var petalColours = []gradient{
	ramp(0xb3125c, 0xff9ec7),
	ramp(0x9c0f24, 0xff5a47),
	ramp(0xe87a0c, 0xffdc4a),
	ramp(0x56289c, 0xc9a2f7),
	ramp(0xe7b4cd, 0xffffff),
	ramp(0xdb3f5a, 0xffbfa3),
	ramp(0x8d1470, 0xf26bc0),
}

// A species is the form that the flowers of one picture share.
type species struct {
	petals, whorls int
	petalWidth     float64 // as a share of the flower's radius
	heartRadius    float64 // likewise
	heart          gradient
}

var allSpecies = []species{
	{petals: 8, whorls: 1, petalWidth: 0.52, heartRadius: 0.19, heart: ramp(0xb9700a, 0xffdb4d)},  // cosmos
	{petals: 17, whorls: 2, petalWidth: 0.21, heartRadius: 0.26, heart: ramp(0xa85d08, 0xffcf33)}, // daisy
	{petals: 5, whorls: 2, petalWidth: 0.85, heartRadius: 0.2, heart: ramp(0x1d1226, 0x5d4668)},   // anemone
	{petals: 12, whorls: 4, petalWidth: 0.36, heartRadius: 0.12, heart: ramp(0x8a3c0c, 0xffc845)}, // dahlia
}

var stemColours = ramp(0x1f5130, 0x4c8a3f, 0x8dbb58)

func paintFlowers(c *canvas) {
	meadow, form := c.blend(meadows), pick(c, allSpecies)
	main, accent := pick(c, petalColours), pick(c, petalColours)

	c.backdrop(meadow, c.h)
	for range 9 {
		radius := c.between(40, 90)
		c.blot(c.spot(0.1, 1), radius, 1.6*radius, pick(c, []rgb{meadow[0], meadow[2], main[1], accent[1]}), 0.6)
	}
	for range 26 {
		c.blot(c.spot(0, 0.8), c.between(7, 24), 3, pick(c, []rgb{white, meadow[0], main[1]}), c.between(0.1, 0.3))
	}
	bottom := func(float64) float64 { return c.h }
	c.grass(bottom, 30, 0.5*c.h, gradient{meadow.at(0.7), meadow.at(1)})

	heads := c.flowerHeads()
	for _, head := range heads {
		c.stem(head.centre, head.radius)
	}
	c.grass(bottom, 22, 0.3*c.h, stemColours)
	for _, head := range heads {
		c.bloom(head, form, pick(c, []gradient{main, main, accent}))
	}
}

type flowerHead struct {
	centre point
	radius float64
}

// flowerHeads spreads flowers so that they barely overlap, the smallest first.
func (c *canvas) flowerHeads() []flowerHead {
	var heads []flowerHead
	radius, wanted := c.between(70, 125), c.count(5, 10)
	for try := 0; try < 80 && len(heads) < wanted; try++ {
		head := flowerHead{point{c.between(0.6*radius, c.w-0.6*radius), c.between(radius, c.h-0.7*radius)}, radius}
		crowded := slices.ContainsFunc(heads, func(other flowerHead) bool {
			return other.centre.distance(head.centre) < 0.88*(other.radius+head.radius)
		})
		if !crowded {
			heads = append(heads, head)
			radius = max(radius*c.between(0.72, 0.95), 26)
		}
	}
	slices.Reverse(heads)
	return heads
}

func (c *canvas) stem(head point, size float64) {
	root := point{head.x + c.between(-70, 70), c.h + 20}
	stem := curve{root, point{root.x + c.between(-30, 30), (root.y + head.y) / 2}, head}
	fill := fade(stemColours.at(0.7), stemColours.at(0.1), head.y, c.h)
	c.stroke(stem, 2+size/16, 1+size/24, fill)
	for _, side := range []float64{-1, 1} {
		c.leaf(arc(stem.at(c.between(0.1, 0.55)), up+side*0.5, 30+size*0.8, side*0.8), 7+size/6, fill)
	}
}

func (c *canvas) bloom(head flowerHead, form species, colours gradient) {
	// A flower that faces the sky is seen foreshortened.
	squash, lean := c.between(0.68, 1), c.between(-0.25, 0.25)
	project := func(p point) point { return head.centre.plus(p.x, p.y*squash+p.x*lean*(1-squash)*3) }
	for whorl := range form.whorls {
		length, turn := head.radius*(1-0.19*float64(whorl)), c.between(0, math.Pi)
		if whorl > 0 {
			c.blot(head.centre, length*squash*0.85, length*0.6, colours[0], 0.55)
		}
		for i := range form.petals {
			angle := turn + 2*math.Pi*float64(i)/float64(form.petals) + c.between(-0.05, 0.05)
			outline := arc(point{}, angle, length*c.between(0.9, 1.04), c.between(-0.14, 0.14)).outline(func(t float64) float64 {
				return length * form.petalWidth * t * math.Sqrt(1-t*t)
			})
			for j, p := range outline {
				outline[j] = project(p)
			}
			c.polygon(outline, radial(colours[0], colours.at(c.between(0.74, 1)), head.centre, 0.8*length))
		}
	}
	c.heart(head.radius*form.heartRadius, form.heart, project)
}

// heart draws a flower's florets, in the spiral in which they grow.
func (c *canvas) heart(radius float64, colours gradient, project func(point) point) {
	const florets, goldenAngle = 70, 2.39996
	c.blot(project(point{}), radius*0.9, radius*0.5, colours[0], 1)
	for i := range florets {
		offset := point{}.towards(float64(i)*goldenAngle, radius*math.Sqrt(float64(i)/florets))
		c.disc(project(offset), radius*0.115, colours.at(0.65-0.3*(offset.x+offset.y)/radius))
	}
}
