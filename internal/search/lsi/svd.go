package lsi

import (
	"context"
	"errors"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// powerSteps sharpens the random start. The weakest patterns have not converged
// by then, but they also count least.
const powerSteps = 3

type sparseRow struct {
	columns []int
	values  []float64
}

func (r *sparseRow) add(column int, value float64) {
	r.columns, r.values = append(r.columns, column), append(r.values, value)
}

// A pattern is a right singular vector, with its singular value squared.
type pattern struct {
	vector []float64
	value  float64
}

// truncatedSVD finds a matrix's strongest patterns by subspace iteration from a
// random start, which touches only the entries that are not zero.
func truncatedSVD(ctx context.Context, rows []sparseRow, columns, rank int) ([]pattern, error) {
	basis := randomMatrix(columns, min(rank, columns))
	for range powerSteps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		basis = orthonormal(gramTimes(rows, basis))
	}
	var small, rotation, vectors mat.Dense
	small.Mul(basis.T(), gramTimes(rows, basis))
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(small.RawMatrix().Rows, small.RawMatrix().Data), true) {
		return nil, errors.New("the SVD did not converge")
	}
	eigen.VectorsTo(&rotation)
	vectors.Mul(rotation.T(), basis.T())
	var patterns []pattern
	for i, value := range eigen.Values(nil) {
		patterns = append(patterns, pattern{vectors.RawRowView(i), value})
	}
	return patterns, nil
}

func randomMatrix(rows, columns int) *mat.Dense {
	random, data := rand.New(rand.NewPCG(1, 1)), make([]float64, rows*columns)
	for i := range data {
		data[i] = random.NormFloat64()
	}
	return mat.NewDense(rows, columns, data)
}

// gramTimes returns XᵀX times m, where X has the given rows.
func gramTimes(rows []sparseRow, m *mat.Dense) *mat.Dense {
	height, width := m.Dims()
	product, projected := mat.NewDense(height, width, nil), make([]float64, width)
	for _, row := range rows {
		clear(projected)
		for i, column := range row.columns {
			floats.AddScaled(projected, row.values[i], m.RawRowView(column))
		}
		for i, column := range row.columns {
			floats.AddScaled(product.RawRowView(column), row.values[i], projected)
		}
	}
	return product
}

// orthonormal applies Gram-Schmidt to m's columns. One that depends on the
// others, as when there are few pictures, becomes zero.
func orthonormal(m *mat.Dense) *mat.Dense {
	columns := mat.DenseCopyOf(m.T())
	for i := range columns.RawMatrix().Rows {
		column := columns.RawRowView(i)
		before := floats.Norm(column, 2)
		for j := range i {
			floats.AddScaled(column, -floats.Dot(column, columns.RawRowView(j)), columns.RawRowView(j))
		}
		if after := floats.Norm(column, 2); after > 1e-7*before {
			floats.Scale(1/after, column)
		} else {
			clear(column)
		}
	}
	return mat.DenseCopyOf(columns.T())
}
