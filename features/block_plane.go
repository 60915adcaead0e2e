package features

import "gonum.org/v1/gonum/blas/blas32"

// A plane holds one value for each cell of a canvas, row by row.
type plane []float32

func (p plane) dot(q plane) float32 { return blas32.Dot(asBLAS(p), asBLAS(q)) }

func (p plane) setWeightedDeviations(values plane, mean float32, weights plane) {
	values, weights = values[:len(p)], weights[:len(p)]
	for i := range p {
		p[i] = weights[i] * (values[i] - mean)
	}
}

// mapped returns a new plane of f applied to each cell of p.
func (c *canvas) mapped(p plane, f func(float32) float32) plane {
	out := c.newPlane()
	for i, v := range p {
		out[i] = f(v)
	}
	return out
}

func (c *canvas) scaled(p plane, factor float32) plane {
	out := c.newPlane()
	blas32.Axpy(factor, asBLAS(p), asBLAS(out))
	return out
}

func (c *canvas) difference(a, b plane) plane {
	out := c.scaled(b, -1)
	blas32.Axpy(1, asBLAS(a), asBLAS(out))
	return out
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
		out[i] = sqrt32(sqrt32(out[i]*out[i] + dy*dy))
	}
	return out
}

// rowsAround repeats the first and the last row.
func (c *canvas) rowsAround(p plane, y int) (above, row, below plane) {
	return p[max(y-1, 0)*c.w:][:c.w], p[y*c.w:][:c.w], p[min(y+1, c.h-1)*c.w:][:c.w]
}

func rootMagnitude(v float32) float32 { return sqrt32(abs32(v)) }

// signedRoot is linear near zero, where noise lives, and a square root beyond.
func signedRoot(v float32) float32 { return v / (sqrt32(abs32(v)+4) + 2) }
