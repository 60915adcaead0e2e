package features

func overallColour(c *canvas, out []float32) { c.colourHistogram(c.everywhere, out) }

func centreColour(c *canvas, out []float32) {
	copy(out, c.centreShares[:])
	toRootShares(out)
}

func borderColour(c *canvas, out []float32) {
	copy(out, c.borderShares[:])
	toRootShares(out)
}

// groundColour looks at the lower half, and most at the bottom.
func groundColour(c *canvas, out []float32) {
	ground := c.newPlane()
	for i, depth := range c.depth {
		ground[i] = max(0, 2*depth-1)
	}
	c.colourHistogram(ground, out)
}

func (c *canvas) measureColours() {
	c.colours = withLength(c.colours, c.w*c.h)
	c.luma, c.redGreen, c.yellowBlue, c.saturation = c.newPlane(), c.newPlane(), c.newPlane(), c.newPlane()
	for y := range c.h {
		for x := range c.w {
			i := y*c.w + x
			r, g, b := c.cellColour(x, y)
			hue, saturation, value := toHSV(r, g, b)
			saturation *= value / (value + 1.0/16) // Near black, saturation is noise.
			c.colours[i].set(hue, saturation, value)
			c.luma[i], c.redGreen[i], c.yellowBlue[i] = 0.3*r+0.59*g+0.11*b, r-g, (r+g)/2-b
			c.saturation[i] = saturation
		}
	}
}

func (c *canvas) cellColour(x, y int) (r, g, b float32) {
	at := c.picture.PixOffset(2*x+1, 2*y+1)
	upper, lower := c.picture.Pix[at:][:8], c.picture.Pix[at+c.picture.Stride:][:8]
	mean := func(i int) float32 {
		return float32(int(upper[i])+int(upper[i+4])+int(lower[i])+int(lower[i+4])) / 4
	}
	return mean(0), mean(1), mean(2)
}

// markSubject guesses where the subject is: towards the middle, in colours that
// are commoner there than along the border.
func (c *canvas) markSubject() {
	c.colourShares(c.centre, c.centreShares[:])
	c.colourShares(c.border, c.borderShares[:])
	var standsOut colourGrid
	for point := range standsOut {
		bin := colourBinOf(point)
		inside := c.centreShares[bin] / (c.centreShares[bin] + c.borderShares[bin] + 1e-6)
		standsOut[point] = inside * inside * inside
	}
	c.subject = c.newPlane()
	for i := range c.colours {
		c.subject[i] = c.colours[i].lookUp(&standsOut) * c.centrality[i]
	}
}

func (c *canvas) colourHistogram(weights plane, out []float32) {
	c.colourShares(weights, out)
	toRootShares(out)
}

func (c *canvas) colourShares(weights plane, out []float32) {
	var grid colourGrid
	for i, weight := range weights {
		if weight == 0 {
			continue
		}
		c.colours[i].addTo(&grid, weight)
	}
	clear(out)
	for point, count := range grid {
		out[colourBinOf(point)] += count
	}
	toShares(out)
}
