package features

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// The blocks here are region covariances (Tuzel, Porikli and Meer): they say
// how traits of the cells vary together, such as whether the bright parts are
// the blue ones, or the detailed parts the low ones. Traits are scaled to vary
// by about 1 within a photo.
const (
	subjectTraits = 9
	layoutTraits  = 8
	grainTraits   = 11

	lumaUnit   = 50 // levels
	chromaUnit = 25

	// varianceFloor keeps the logarithm finite for traits that do not vary, and
	// steady for those that vary only by noise.
	varianceFloor = 0.01
)

func centreMeans(c *canvas, out []float32) {
	total := c.centre.dot(c.everywhere)
	for i, trait := range c.shading {
		out[i] = trait.dot(c.centre) / total
	}
}

func subjectCovariance(c *canvas, out []float32) {
	c.logCovariance(c.shading[:], c.subject, out)
}

// measureShading gathers the traits of colour and of how quickly it changes.
func (c *canvas) measureShading() {
	c.smooth = c.blurred(c.luma)
	c.fine = c.difference(c.luma, c.smooth)
	c.shading = [subjectTraits]plane{
		c.scaled(c.luma, 1.0/lumaUnit), c.scaled(c.redGreen, 1.0/chromaUnit), c.scaled(c.yellowBlue, 1.0/chromaUnit),
		c.edges.rightward, c.edges.downward, c.edges.spots,
		c.rootSteepness(c.luma), c.rootSteepness(c.redGreen), c.rootSteepness(c.yellowBlue),
	}
}

// layoutCovariance relates colour and detail to place.
func layoutCovariance(c *canvas, out []float32) {
	softChroma := func(p plane) plane { return c.scaled(c.signedRoots(p), 0.5) }
	traits := [layoutTraits]plane{
		c.scaled(c.luma, 1.0/lumaUnit), softChroma(c.redGreen), softChroma(c.yellowBlue),
		c.scaled(c.saturation, 4),
		c.edges.strength, c.signedRoots(c.fine),
		c.scaled(c.depth, 3), c.scaled(c.centrality, 3),
	}
	c.logCovariance(traits[:], c.everywhere, out)
}

// grainCovariance relates detail of different sizes and directions, in grey.
func grainCovariance(c *canvas, out []float32) {
	coarse := c.difference(c.smooth, c.blurred(c.blurred(c.blurred(c.smooth))))
	rightward, downward := c.slopes(c.luma)
	traits := [grainTraits]plane{
		c.scaled(c.luma, 1.0/lumaUnit),
		c.edges.rightward, c.edges.downward, c.edges.diagonal, c.edges.spots,
		c.rootMagnitudes(rightward), c.rootMagnitudes(downward),
		c.rootMagnitudes(c.fine), c.rootMagnitudes(coarse),
		c.signedRoots(c.fine), c.signedRoots(downward),
	}
	c.logCovariance(traits[:], c.everywhere, out)
}

// logCovariance writes the lower triangle of the matrix logarithm of the
// traits' covariance. Euclidean distance between such triangles is the
// log-Euclidean distance between the covariances (Arsigny and others).
func (c *canvas) logCovariance(traits []plane, weights plane, out []float32) {
	var eigen mat.EigenSym
	if !eigen.Factorize(c.covariance(traits, weights), true) {
		return // A finite symmetric matrix always factorises.
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	for k, variance := range eigen.Values(nil) {
		logarithm := math.Log(max(variance, 0) + varianceFloor)
		for i := range traits {
			row := out[triangle(i):]
			for j := range i { // Each of these stands for two entries.
				row[j] += float32(math.Sqrt2 * logarithm * axes.At(i, k) * axes.At(j, k))
			}
			row[i] += float32(logarithm * axes.At(i, k) * axes.At(i, k))
		}
	}
}

func (c *canvas) covariance(traits []plane, weights plane) *mat.SymDense {
	covariance := mat.NewSymDense(len(traits), nil)
	total := weights.dot(c.everywhere)
	deviations := c.newPlane()
	for i, trait := range traits {
		mean := trait.dot(weights) / total
		deviations.setWeightedDeviations(trait, mean, weights)
		// Centring one factor of each product is enough.
		for j, other := range traits[:i+1] {
			covariance.SetSym(i, j, float64(deviations.dot(other)/total))
		}
	}
	return covariance
}

// triangle is the number of distinct entries in a symmetric matrix of side n.
func triangle(n int) int { return n * (n + 1) / 2 }
