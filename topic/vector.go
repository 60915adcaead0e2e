package topic

import (
	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/blas/blas32"
)

// A point is a vector that remembers its squared length, so that a distance
// costs one dot product.
type point struct {
	Values []float32
	Square float32
}

func newPoint(values []float32) point { return point{values, dot(values, values)} }

func (p point) squaredDistance(q point) float64 {
	return float64(max(p.Square+q.Square-2*dot(p.Values, q.Values), 0))
}

// dot is most of the cost of a score, and gonum's does without AVX.
func dot(a, b []float32) float32 {
	if len(a) == 0 {
		return 0
	}
	return vek32.Dot(a, b[:len(a)])
}

// product multiplies two vectors value by value.
func product(a, b []float32) point {
	values := make([]float32, len(a))
	for i := range values {
		values[i] = a[i] * b[i]
	}
	return newPoint(values)
}

// centroid is the mean of one or more vectors.
func centroid(vectors [][]float32) []float32 {
	mean := make([]float32, len(vectors[0]))
	for _, vector := range vectors {
		blas32.Implementation().Saxpy(len(mean), 1/float32(len(vectors)), vector, 1, mean, 1)
	}
	return mean
}

// scatter sums, for each dimension, the squared differences from a centre.
func scatter(vectors [][]float32, centre []float32) []float64 {
	sums := make([]float64, len(centre))
	for _, vector := range vectors {
		for i, v := range vector {
			sums[i] += float64((v - centre[i]) * (v - centre[i]))
		}
	}
	return sums
}

// moments accumulates a weighted mean and scatter.
type moments struct{ weight, sum, squares float64 }

func (m *moments) add(value, weight float64) {
	m.weight += weight
	m.sum += weight * value
	m.squares += weight * value * value
}

// mean counts a prior mean as so many more values.
func (m moments) mean(prior, count float64) float64 {
	return (m.sum + count*prior) / (m.weight + count)
}

// variance is about a given mean, and counts a prior variance as so many more values.
func (m moments) variance(mean, prior, count float64) float64 {
	return (m.squares - 2*mean*m.sum + m.weight*mean*mean + count*prior) / (m.weight + count)
}
