package copies

import "math"

// patternSpan is the side of the square that a pattern describes, in spot sizes.
// A smaller one gives more keys in common by chance; a larger one fits in fewer crops.
const patternSpan = 11

const (
	patternSamples = 8 // along each side
	patternWaves   = 7 // frequencies along each side
	patternLength  = 32
)

// A pattern describes a spot's surroundings by their lowest cosine coefficients,
// as a unit vector: brightness and contrast do not change it. Mirroring negates
// the coefficients of odd horizontal frequency.
type pattern [patternLength]float32

type wave struct{ across, down int }

func (w wave) odd() bool { return w.across%2 == 1 }

// waves are a pattern's frequencies. (2,0) and (0,2) are left out, as they mostly show the spot itself.
var waves = [patternLength]wave{
	{1, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 0}, {0, 3},
	{3, 1}, {1, 3}, {3, 2}, {2, 3}, {4, 0}, {0, 4}, {4, 1}, {1, 4},
	{3, 3}, {4, 2}, {2, 4}, {5, 0}, {0, 5}, {4, 3}, {3, 4}, {5, 1},
	{1, 5}, {5, 2}, {2, 5}, {4, 4}, {5, 3}, {3, 5}, {6, 1}, {1, 6},
}

// samples lie along one side of a pattern.
type samples [patternSamples]float32

func (s *samples) dot(t *samples) float32 {
	return s[0]*t[0] + s[1]*t[1] + s[2]*t[2] + s[3]*t[3] + s[4]*t[4] + s[5]*t[5] + s[6]*t[6] + s[7]*t[7]
}

var cosines = func() (c [patternWaves]samples) {
	for f := range c {
		for i := range c[f] {
			c[f][i] = float32(math.Cos(math.Pi * float64(f) * (float64(i) + 0.5) / patternSamples))
		}
	}
	return c
}()

func patternAround(p plane, s spot) pattern {
	step := s.size * patternSpan / patternSamples
	var across, down [patternSamples]gap
	for i := range patternSamples {
		offset := (float64(i) - (patternSamples-1)/2.0) * step
		across[i], down[i] = gapAt(s.x+offset, p.w), gapAt(s.y+offset, p.h)
	}
	var rows [patternWaves]samples // by frequency across
	for j := range down {
		var levels samples
		for i := range across {
			levels[i] = p.between(across[i], down[j])
		}
		for f := range cosines {
			rows[f][j] = levels.dot(&cosines[f])
		}
	}
	var out pattern
	energy := float32(1e-9)
	for n, w := range &waves {
		// Photographs' amplitudes fall with frequency; this evens them out.
		out[n] = rows[w.across].dot(&cosines[w.down]) * sqrt(float32(w.across*w.across+w.down*w.down))
		energy += out[n] * out[n]
	}
	for n := range out {
		out[n] /= sqrt(energy)
	}
	return out
}

func (p *pattern) mirrored() pattern {
	m := *p
	for n, w := range waves {
		if w.odd() {
			m[n] = -m[n]
		}
	}
	return m
}

// likeness is the cosine of the angle between two patterns.
func (p *pattern) likeness(q *pattern) float32 {
	var a, b, c, d float32
	for n := 0; n < patternLength; n += 4 {
		a, b, c, d = a+p[n]*q[n], b+p[n+1]*q[n+1], c+p[n+2]*q[n+2], d+p[n+3]*q[n+3]
	}
	return a + b + c + d
}
