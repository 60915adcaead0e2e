package scene

// An rgb is a colour with channels from 0 to 1.
type rgb struct{ r, g, b float32 }

var (
	black = rgb{}
	white = rgb{1, 1, 1}
)

func hex(code uint32) rgb {
	return rgb{float32(code>>16) / 255, float32(code>>8&255) / 255, float32(code&255) / 255}
}

// mix moves the share t of the way from c to other.
func (c rgb) mix(other rgb, t float64) rgb {
	f := float32(t)
	return rgb{c.r + (other.r-c.r)*f, c.g + (other.g-c.g)*f, c.b + (other.b-c.b)*f}
}

// lit adds light to c in a screen blend, which never clips.
func (c rgb) lit(light rgb, strength float64) rgb {
	f := float32(strength)
	return rgb{c.r + (1-c.r)*light.r*f, c.g + (1-c.g)*light.g*f, c.b + (1-c.b)*light.b*f}
}

// A gradient is two or more evenly spaced colours.
type gradient []rgb

func ramp(codes ...uint32) gradient {
	g := make(gradient, len(codes))
	for i, code := range codes {
		g[i] = hex(code)
	}
	return g
}

// at returns the colour at t, from 0 to 1.
func (g gradient) at(t float64) rgb {
	position := clamp(t) * float64(len(g)-1)
	i := min(int(position), len(g)-2)
	return g[i].mix(g[i+1], position-float64(i))
}

// blend picks a gradient somewhere between two of the choices, so that a few
// palettes yield many. The choices must be of one length.
func (c *canvas) blend(choices []gradient) gradient {
	a, b, t := pick(c, choices), pick(c, choices), c.between(0, 0.4)
	g := make(gradient, len(a))
	for i := range g {
		g[i] = a[i].mix(b[i], t)
	}
	return g
}

// A paint gives a shape's colour at each pixel.
type paint func(x, y float64) rgb

func solid(colour rgb) paint {
	return func(_, _ float64) rgb { return colour }
}

// fade runs from one colour at the height top to another at bottom.
func fade(from, to rgb, top, bottom float64) paint {
	scale := 1 / (bottom - top)
	return func(_, y float64) rgb { return from.mix(to, clamp((y-top)*scale)) }
}

// radial runs from one colour at the centre to another at the radius.
func radial(from, to rgb, centre point, radius float64) paint {
	return func(x, y float64) rgb { return from.mix(to, clamp(centre.distance(point{x, y})/radius)) }
}
