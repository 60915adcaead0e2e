package scene

import "math"

// glow adds a light that is brightest at the centre and gone at the radii.
func (c *canvas) glow(centre point, rx, ry float64, light rgb, strength float64) {
	box := c.clip(centre.x-rx, centre.y-ry, centre.x+rx, centre.y+ry)
	sx, sy := 1/rx, 1/ry
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, dy := c.row(y), (float64(y)-centre.y)*sy
		for x := box.Min.X; x < box.Max.X; x++ {
			dx := (float64(x) - centre.x) * sx
			if left := 1 - dx*dx - dy*dy; left > 0 {
				row[x] = row[x].lit(light, strength*left*left*left)
			}
		}
	}
}

// rays adds shafts of light that fan out from a source above the picture.
func (c *canvas) rays(source point, light rgb, strength float64) {
	const slopes, widest = 1024, 1.6
	var shafts [slopes]float64
	pattern := c.noise()
	for i := range shafts {
		slope := widest * (2*float64(i)/slopes - 1)
		shafts[i] = strength * ease(0.35+1.3*pattern.rough(slope*9, 0, 2)) * bell(slope, 0, widest/2.2)
	}
	for y := range c.bounds.Max.Y {
		row, fading := c.row(y), 1-float64(y)/c.h
		step := slopes / (2 * widest) / (float64(y) - source.y)
		for x := range row {
			if i := int((float64(x)-source.x)*step + slopes/2); i >= 0 && i < slopes {
				row[x] = row[x].lit(light, shafts[i]*fading)
			}
		}
	}
}

// clouds covers part of the sky above the horizon. They are flattened by the
// factor stretch, and more so towards the horizon.
func (c *canvas) clouds(horizon, stretch float64, thin, thick rgb) {
	const step = 4 // pixels between samples of the noise, which is the slow part
	field, cover, size := c.noise(), c.between(-0.22, 0.06), c.between(150, 300)
	sample := func(y int) []float64 {
		densities := make([]float64, c.bounds.Max.X/step+2)
		height := float64(y) / horizon
		depth := stretch * horizon / size * height * (0.6 + 0.7*height)
		for i := range densities {
			densities[i] = field.rough(float64(i*step)/size, depth, 5) + cover - 0.5*ease(4*height-3)
		}
		return densities
	}
	var above []float64
	below := sample(0)
	for y := range int(horizon) {
		if y%step == 0 {
			above, below = below, sample(y+step)
		}
		row, v := c.row(y), float64(y%step)/step
		for x := range row {
			i, u := x/step, float64(x%step)/step
			if density := lerp(lerp(above[i], above[i+1], u), lerp(below[i], below[i+1], u), v); density > 0 {
				row[x] = row[x].mix(thin.mix(thick, clamp(density*2.6)), 0.85*ease(density*3.6))
			}
		}
	}
}

// water mirrors the picture below the horizon, with ripples up to swell pixels
// wide, and darkens it towards the viewer.
func (c *canvas) water(horizon, swell float64, deep rgb) {
	shore, waves := int(horizon), c.noise()
	const step = 16 // pixels between samples of the waves, which are far wider than tall
	for y := shore; y < c.bounds.Max.Y; y++ {
		nearness := float64(y-shore) / (c.h - horizon)
		phase := 9 * math.Sqrt(float64(y-shore)) // waves crowd together in the distance
		row, murk := c.row(y), 0.16+0.45*nearness
		left, right := 0.0, waves.at(0, phase)
		for x := range row {
			if x%step == 0 {
				left, right = right, waves.at(float64(x+step)/(30+60*nearness), phase)
			}
			wave := lerp(left, right, float64(x%step)/step)
			shift := wave * swell * (0.25 + nearness)
			sourceX := min(max(x+int(shift), 0), len(row)-1)
			sourceY := min(max(2*shore-1-y+int(shift*0.7), 0), shore-1)
			row[x] = c.row(sourceY)[sourceX].mix(deep, murk+wave*min(0.012*swell, 0.14))
		}
	}
}

func (c *canvas) stars(count int, horizon float64) {
	for range count {
		height := c.between(0, 1) * c.between(0, 1)
		c.blot(point{c.between(0, c.w), height * horizon}, c.between(0.3, 1), 1, white, c.between(0.3, 1)*(1-height))
	}
}
