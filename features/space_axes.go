package features

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/mat"
)

const (
	// Subspace iteration (Halko, Martinsson and Tropp) converges on the leading
	// axes in few rounds if it carries some spare ones.
	spareAxes      = 9
	subspaceRounds = 2

	// A sample of fewer than ampleVectors says little about pictures to come, so
	// at least minRandomAxes are left to measure what its own axes miss.
	ampleVectors  = 200
	minRandomAxes = 16

	// negligibleVariance, against a total of about 1, is rounding noise.
	negligibleVariance = 1e-7
)

// fitAxes returns the partly whitened principal axes of a centred sample,
// followed by random ones if the sample is too small or uniform to supply all.
func fitAxes(sample blas32.General) ([][]float32, error) {
	random := rand.New(rand.NewPCG(1, 1)) // Fitting must be repeatable.
	count := min(maxAxes, sample.Cols)
	wanted := count
	if sample.Rows < ampleVectors && count < sample.Cols {
		wanted -= minRandomAxes
	}
	axes, variances, err := principalAxes(sample, wanted, random)
	if err != nil {
		return nil, err
	}
	axes = append(axes, matrixRows(randomMatrix(count-len(axes), sample.Cols, random))...)
	orthonormalise(axes)

	trust := float64(sample.Rows) / float64(sample.Rows+priorVectors)
	whiten(axes[:len(variances)], variances, whitening*trust)
	// A random axis sees only its share of what the principal ones leave over.
	for _, axis := range axes[len(variances):] {
		share := float64(count-len(variances)) / float64(sample.Cols-len(variances))
		blas32.Scal(float32(1/math.Sqrt(share)), asBLAS(axis))
	}
	return axes, nil
}

// principalAxes returns at most count axes along which the centred sample
// varies, and its variance along each, largest first.
func principalAxes(sample blas32.General, count int, random *rand.Rand) ([][]float32, []float64, error) {
	basis := randomMatrix(min(count+spareAxes, sample.Rows, sample.Cols), sample.Cols, random)
	coordinates := zeroMatrix(basis.Rows, sample.Rows)
	setDots(coordinates, basis, sample)
	columns := transposed(sample)
	for range subspaceRounds {
		orthonormalise(matrixRows(coordinates))
		setDots(basis, coordinates, columns)
		orthonormalise(matrixRows(basis))
		setDots(coordinates, basis, sample)
	}

	var eigen mat.EigenSym
	if !eigen.Factorize(rowCovariance(coordinates), true) {
		return nil, nil, errors.New("the eigendecomposition did not converge")
	}
	var rotation mat.Dense
	eigen.VectorsTo(&rotation)

	var axes [][]float32
	var variances []float64
	for column, variance := range slices.Backward(eigen.Values(nil)) {
		if len(axes) == count || variance < negligibleVariance {
			break
		}
		axis := make([]float32, sample.Cols)
		for i, row := range matrixRows(basis) {
			blas32.Axpy(float32(rotation.At(i, column)), asBLAS(row), asBLAS(axis))
		}
		axes, variances = append(axes, axis), append(variances, variance)
	}
	return axes, variances, nil
}

// setDots sets out to a times the transpose of b, several times faster than gonum does.
func setDots(out, a, b blas32.General) {
	left := matrixRows(a)
	for j, right := range matrixRows(b) {
		for i := range left {
			out.Data[i*out.Stride+j] = vek32.Dot(left[i], right)
		}
	}
}

func transposed(m blas32.General) blas32.General {
	t := zeroMatrix(m.Cols, m.Rows)
	for i, row := range matrixRows(m) {
		for j, value := range row {
			t.Data[j*t.Stride+i] = value
		}
	}
	return t
}

// whiten divides each axis by a power of its variance and keeps their total.
func whiten(axes [][]float32, variances []float64, power float64) {
	var before, after float64
	for _, variance := range variances {
		before += variance
		after += math.Pow(variance, 1-2*power)
	}
	for i, axis := range axes {
		blas32.Scal(float32(math.Sqrt(before/after)*math.Pow(variances[i], -power)), asBLAS(axis))
	}
}

// orthonormalise is Gram-Schmidt in place. A row that depends on the earlier
// ones becomes zero.
func orthonormalise(rows [][]float32) {
	const dependent = 1e-4 // of a row's length; float32 rounding leaves less
	for i := range rows {
		row := asBLAS(rows[i])
		before := blas32.Nrm2(row)
		for range 2 { // The second pass removes what rounding left of the first.
			for _, earlier := range rows[:i] {
				blas32.Axpy(-vek32.Dot(rows[i], earlier), asBLAS(earlier), row)
			}
		}
		if after := blas32.Nrm2(row); after > dependent*before {
			blas32.Scal(1/after, row)
		} else {
			clear(rows[i])
		}
	}
}

// rowCovariance treats each row as a variable whose mean is zero.
func rowCovariance(m blas32.General) *mat.SymDense {
	rows := matrixRows(m)
	covariance := mat.NewSymDense(len(rows), nil)
	for i, a := range rows {
		for j, b := range rows[:i+1] {
			covariance.SetSym(i, j, blas32.DDot(asBLAS(a), asBLAS(b))/float64(m.Cols))
		}
	}
	return covariance
}

func randomMatrix(rows, columns int, random *rand.Rand) blas32.General {
	m := zeroMatrix(rows, columns)
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64())
	}
	return m
}

func zeroMatrix(rows, columns int) blas32.General {
	return blas32.General{Rows: rows, Cols: columns, Stride: columns, Data: make([]float32, rows*columns)}
}

func matrixRows(m blas32.General) [][]float32 {
	return slices.Collect(slices.Chunk(m.Data, m.Cols))
}

func asBLAS(values []float32) blas32.Vector {
	return blas32.Vector{N: len(values), Inc: 1, Data: values}
}
