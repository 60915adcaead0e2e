package scene

import "math"

// pine draws a conifer standing on foot.
func (c *canvas) pine(foot point, height float64, fill paint) {
	tiers := min(4+int(height/11), 22)
	spread := height * c.between(0.16, 0.22)
	flank := func(side float64) []point {
		var edge []point
		for i := 1; i <= tiers; i++ {
			t := float64(i) / float64(tiers)
			reach, y := side*spread*t*c.between(0.75, 1.15), height*(0.9*t-1+c.between(-0.3, 0.3)/float64(tiers))
			edge = append(edge, foot.plus(reach, y), foot.plus(reach*0.4, y-0.2*height/float64(tiers)))
		}
		return append(edge, foot.plus(side*height*0.014, -0.11*height), foot.plus(side*height*0.018, 0.1*height))
	}
	outline, left := append([]point{foot.plus(0, -height)}, flank(1)...), flank(-1)
	for i := range left {
		outline = append(outline, left[len(left)-1-i])
	}
	c.polygon(outline, fill)
}

// birds draws a small flock around a point.
func (c *canvas) birds(centre point, colour rgb) {
	for range c.count(3, 7) {
		body, span, tilt := c.near(centre, 60), c.between(6, 12), c.between(-0.3, 0.3)
		c.stroke(arc(body, tilt-0.9, span, 1), span/5, 0.4, solid(colour))
		c.stroke(arc(body, tilt+math.Pi+0.9, span, -1), span/5, 0.4, solid(colour))
	}
}

// grass draws blades up to height tall along a skyline.
func (c *canvas) grass(skyline func(x float64) float64, blades int, height float64, colours gradient) {
	for range blades {
		x, length := c.between(0, c.w), height*c.between(0.35, 1)
		blade := arc(point{x, skyline(x) + 3}, up+c.between(-0.25, 0.25), length, c.between(-0.8, 0.8))
		c.stroke(blade, 1.5+length/30, 0.3, solid(colours.at(c.between(0, 1))))
	}
}

// hills returns a rolling, tilted skyline that keeps within about relief of level.
func (c *canvas) hills(level, relief float64) func(x float64) float64 {
	shape, tilt, size := c.noise(), c.between(-2, 2), c.between(180, 320)
	return func(x float64) float64 {
		return level + relief*(shape.rough(x/size, 0, 4)+tilt*(x/c.w-0.5))
	}
}
