package topic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bowerbird/features"
)

const (
	worldKinds = 12
	wanted     = 0 // the kind that the tests' topics are about
	blockSize  = 40
)

// A world makes vectors of several kinds. Kinds differ in the first two blocks,
// and the third is noise. The mean variance of a block is 1, as features.Block asks.
type world struct {
	random  *rand.Rand
	centres [][]float32
	blocks  []features.Block
}

func newWorld(size int) *world {
	w := &world{random: rand.New(rand.NewPCG(2, 2))}
	for _, name := range []string{"colour", "shape", "noise"} {
		w.blocks = append(w.blocks, features.Block{Name: name, Size: size, Weight: 1})
	}
	for range worldKinds {
		centre := w.near(make([]float32, 3*size), 0.95)
		clear(centre[2*size:])
		w.centres = append(w.centres, centre)
	}
	return w
}

// near moves each block by about distance.
func (w *world) near(centre []float32, distance float64) []float32 {
	vector := slices.Clone(centre)
	for i := range vector {
		vector[i] += float32(w.random.NormFloat64() * distance / math.Sqrt(float64(w.blocks[0].Size)))
	}
	return vector
}

func (w *world) of(kind, count int) [][]float32 {
	vectors := make([][]float32, count)
	for i := range vectors {
		vectors[i] = w.near(w.centres[kind], 0.65)
	}
	return vectors
}

// others takes turns among all kinds but the wanted one.
func (w *world) others(count int) [][]float32 {
	var vectors [][]float32
	for i := range count {
		vectors = append(vectors, w.of(1+i%(worldKinds-1), 1)...)
	}
	return vectors
}

func (w *world) mixed(count int, onTopic float64) [][]float32 {
	on := int(onTopic * float64(count))
	return slices.Concat(w.of(wanted, on), w.others(count-on))
}

func (w *world) space(tb testing.TB, e Examples) *features.Space {
	tb.Helper()
	space, err := features.FitSpace(w.blocks, slices.Concat(e.Like, e.Unlike, e.Background))
	if err != nil {
		tb.Fatal(err)
	}
	return space
}

func (w *world) fit(tb testing.TB, e Examples) *Model {
	tb.Helper()
	m, err := Fit(w.space(tb, e), e)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func acceptedShare(m *Model, vectors [][]float32) float64 {
	var accepted float64
	for _, vector := range vectors {
		if m.Score(vector, 0) >= m.Threshold() {
			accepted++
		}
	}
	return accepted / float64(len(vectors))
}
