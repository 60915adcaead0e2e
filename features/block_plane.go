package features

import "github.com/viterin/vek/vek32"

// A plane holds one value for each cell of a canvas, row by row.
type plane []float32

func (p plane) dot(q plane) float32 { return vek32.Dot(p, q) }

func (p plane) setWeightedDeviations(values plane, mean float32, weights plane) {
	vek32.Mul_Inplace(vek32.SubNumber_Into(p, values, mean), weights)
}

func (c *canvas) scaled(p plane, factor float32) plane {
	return vek32.MulNumber_Into(c.newPlane(), p, factor)
}

func (c *canvas) difference(a, b plane) plane { return vek32.Sub_Into(c.newPlane(), a, b) }

// rootMagnitudes drops the signs, and takes square roots.
func (c *canvas) rootMagnitudes(p plane) plane {
	out := vek32.Abs_Into(c.newPlane(), p)
	vek32.Sqrt_Inplace(out)
	return out
}

// signedRoots is v/(√(|v|+4)+2): linear near zero, where noise lives, and a square root beyond.
func (c *canvas) signedRoots(p plane) plane {
	divisors := vek32.Abs_Into(c.newPlane(), p)
	vek32.AddNumber_Inplace(divisors, 4)
	vek32.Sqrt_Inplace(divisors)
	vek32.AddNumber_Inplace(divisors, 2)
	return vek32.Div_Into(c.newPlane(), p, divisors)
}

// blurred applies the 3x3 binomial filter.
func (c *canvas) blurred(p plane) plane {
	out := c.newPlane()
	for y := range c.h {
		above, row, below := c.rowsAround(p, y)
		column := func(x int) float32 { return above[x] + 2*row[x] + below[x] }
		left, middle := column(0), column(0)
		for x := range row {
			right := column(min(x+1, len(row)-1))
			out[y*c.w+x] = (left + 2*middle + right) / 16
			left, middle = middle, right
		}
	}
	return out
}

// slopes applies the Sobel filter. The results are in levels per cell.
func (c *canvas) slopes(p plane) (rightward, downward plane) {
	rightward, downward = c.newPlane(), c.newPlane()
	for y := range c.h {
		above, row, below := c.rowsAround(p, y)
		for x := range row {
			left, right := max(x-1, 0), min(x+1, len(row)-1)
			falling, rising := below[right]-above[left], above[right]-below[left]
			rightward[y*c.w+x] = (falling + rising + 2*(row[right]-row[left])) / 8
			downward[y*c.w+x] = (falling - rising + 2*(below[x]-above[x])) / 8
		}
	}
	return rightward, downward
}

// rootSteepness is the square root of the gradient's length.
func (c *canvas) rootSteepness(p plane) plane {
	out, downward := c.slopes(p)
	for i, dy := range downward {
		out[i] = out[i]*out[i] + dy*dy
	}
	vek32.Sqrt_Inplace(out)
	vek32.Sqrt_Inplace(out)
	return out
}

// rowsAround repeats the first and the last row.
func (c *canvas) rowsAround(p plane, y int) (above, row, below plane) {
	return p[max(y-1, 0)*c.w:][:c.w], p[y*c.w:][:c.w], p[min(y+1, c.h-1)*c.w:][:c.w]
}
