package features

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/blas/blas32"
)

const (
	// maxAxes leaves room for the pole in 64 dimensions.
	maxAxes = 63

	// priorVectors is how many vectors it takes for the sample to count as much
	// as the assumption that every block has a variance of 1.
	priorVectors = 20

	// whitening is the power of its variance by which an axis is divided: 0 is
	// plain PCA, and 0.5 would make all axes equal. On the Wang and Oxford 17
	// Flowers photos, anything from 0.1 to 0.2 ranks as well.
	whitening = 0.15

	// poleHeight is the constant coordinate that a vector gets before it is
	// scaled to unit length, against a typical length of 1. Without it, vectors
	// near the sample's mean would scatter in all directions. From 0.2 to 0.7 it
	// hardly affects ranking.
	poleHeight = 0.4
)

// A Space maps raw vectors to short ones of unit length, between which
// Euclidean distance says how unlike two pictures look. It scales each block to
// its weight, rotates onto the principal axes of a sample and partly whitens
// them. A Space is safe for concurrent use.
type Space struct {
	blocks []Block     // Weight is the factor that the block is multiplied by
	mean   []float32   // of the raw sample
	axes   [][]float32 // apply to centred raw vectors; scaling and whitening are folded in
}

// FitSpace fits a Space to a sample of raw vectors made of the given blocks.
// One vector is enough: the smaller the sample, the less it is trusted. The
// same input always gives the same Space.
func FitSpace(blocks []Block, vectors [][]float32) (*Space, error) {
	if err := checkSample(blocks, vectors); err != nil {
		return nil, fmt.Errorf("fit space: %w", err)
	}
	s := &Space{mean: meanVector(vectors)}
	sample := centredMatrix(vectors, s.mean)
	s.blocks = balanceBlocks(blocks, sample)
	for row := range slices.Chunk(sample.Data, sample.Cols) {
		scaleBlocks(row, s.blocks)
	}
	axes, err := fitAxes(sample)
	if err != nil {
		return nil, fmt.Errorf("fit space: %w", err)
	}
	for _, axis := range axes {
		scaleBlocks(axis, s.blocks)
	}
	s.axes = axes
	return s, nil
}

// Dimensions is the length of a projected vector.
func (s *Space) Dimensions() int { return len(s.axes) + 1 }

// Blocks returns the blocks that the Space was fitted to, each with the factor
// by which the Space multiplies it as its Weight. Scaled so, raw vectors have a
// total variance of about 1.
func (s *Space) Blocks() []Block { return slices.Clone(s.blocks) }

// Project returns the unit-length image of a raw vector. It panics if the
// vector's length is not that of the vectors the Space was fitted to.
func (s *Space) Project(vector []float32) []float32 {
	if len(vector) != len(s.mean) {
		panic(fmt.Sprintf("features: vector of %d values in a space fitted to %d", len(vector), len(s.mean)))
	}
	centred := slices.Clone(vector)
	blas32.Axpy(-1, asBLAS(s.mean), asBLAS(centred))
	projected := make([]float32, s.Dimensions())
	for i, axis := range s.axes {
		projected[i] = vek32.Dot(axis, centred)
	}
	projected[len(s.axes)] = poleHeight
	blas32.Scal(1/blas32.Nrm2(asBLAS(projected)), asBLAS(projected))
	return projected
}

func checkSample(blocks []Block, vectors [][]float32) error {
	if err := checkBlocks(blocks); err != nil {
		return err
	}
	if len(vectors) == 0 {
		return errors.New("no vectors")
	}
	size := totalSize(blocks)
	for i, vector := range vectors {
		if len(vector) != size {
			return fmt.Errorf("vector %d has %d values, not %d", i, len(vector), size)
		}
		if !allFinite(vector...) {
			return fmt.Errorf("vector %d has a value that is not finite", i)
		}
	}
	return nil
}

func checkBlocks(blocks []Block) error {
	if len(blocks) == 0 {
		return errors.New("no blocks")
	}
	for _, b := range blocks {
		if b.Size <= 0 || b.Weight <= 0 || !allFinite(b.Weight) {
			return fmt.Errorf("block %q needs a positive size and weight", b.Name)
		}
	}
	return nil
}

// balanceBlocks replaces each weight with the factor that gives the block a
// variance in proportion to its squared weight, and all of them together 1.
func balanceBlocks(blocks []Block, centred blas32.General) []Block {
	var squaredWeights float64
	for _, b := range blocks {
		squaredWeights += float64(b.Weight * b.Weight)
	}
	balanced, start := slices.Clone(blocks), 0
	for i, b := range blocks {
		var scatter float64
		for row := range slices.Chunk(centred.Data, centred.Cols) {
			part := asBLAS(row[start : start+b.Size])
			scatter += blas32.DDot(part, part)
		}
		variance := (scatter + priorVectors) / float64(centred.Rows-1+priorVectors)
		balanced[i].Weight /= float32(math.Sqrt(variance * squaredWeights))
		start += b.Size
	}
	return balanced
}

func scaleBlocks(vector []float32, blocks []Block) {
	for _, b := range blocks {
		blas32.Scal(b.Weight, asBLAS(vector[:b.Size]))
		vector = vector[b.Size:]
	}
}

func totalSize(blocks []Block) int {
	size := 0
	for _, b := range blocks {
		size += b.Size
	}
	return size
}

func meanVector(vectors [][]float32) []float32 {
	mean := make([]float32, len(vectors[0]))
	for _, vector := range vectors {
		blas32.Axpy(1, asBLAS(vector), asBLAS(mean))
	}
	blas32.Scal(1/float32(len(vectors)), asBLAS(mean))
	return mean
}

func centredMatrix(vectors [][]float32, mean []float32) blas32.General {
	m := zeroMatrix(len(vectors), len(mean))
	for i, row := range matrixRows(m) {
		copy(row, vectors[i])
		blas32.Axpy(-1, asBLAS(mean), asBLAS(row))
	}
	return m
}

func allFinite(values ...float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool {
		return math.IsNaN(float64(v)) || math.IsInf(float64(v), 0)
	})
}
