package scene

import "math"

func (c *canvas) between(low, high float64) float64 { return lerp(low, high, c.random.Float64()) }

// count returns a number from low to high, both included.
func (c *canvas) count(low, high int) int { return low + c.random.IntN(high-low+1) }

func (c *canvas) chance(probability float64) bool { return c.random.Float64() < probability }

// side returns -1 for left or 1 for right.
func (c *canvas) side() float64 { return float64(2*c.random.IntN(2) - 1) }

// spot returns a point of the picture between two shares of its height.
func (c *canvas) spot(top, bottom float64) point {
	return point{c.between(0, c.w), c.between(top, bottom) * c.h}
}

// near returns a point at most radius away.
func (c *canvas) near(p point, radius float64) point {
	return p.towards(c.between(0, 2*math.Pi), radius*math.Sqrt(c.random.Float64()))
}

func pick[T any](c *canvas, choices []T) T { return choices[c.random.IntN(len(choices))] }

// A noise is a smooth random field with values from -1 to 1 and features about
// one unit wide.
type noise uint32

func (c *canvas) noise() noise { return noise(c.random.Uint32()) }

func (n noise) lattice(x, y int) float64 {
	h := uint32(n) + uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(int32(h^h>>16)) / (1 << 31)
}

func (n noise) at(x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	i, j, u := int(left), int(top), ease(x-left)
	return lerp(
		lerp(n.lattice(i, j), n.lattice(i+1, j), u),
		lerp(n.lattice(i, j+1), n.lattice(i+1, j+1), u),
		ease(y-top))
}

// rough adds ever finer and fainter detail to the field.
func (n noise) rough(x, y float64, octaves int) float64 {
	sum, weight := 0.0, 0.6
	for range octaves {
		sum += weight * n.at(x, y)
		x, y, weight = x*2.1+17, y*2.1+5, weight/2
	}
	return sum
}

// jagged is a rough line of straight pieces, like a skyline of rock.
func (n noise) jagged(x float64) float64 {
	sum, weight := 0.0, 0.6
	for octave := range 5 {
		left := math.Floor(x)
		sum += weight * lerp(n.lattice(int(left), octave), n.lattice(int(left)+1, octave), x-left)
		x, weight = x*2.1+17, weight/2
	}
	return sum
}
