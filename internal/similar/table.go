package similar

/*
#cgo CFLAGS: -O3
#cgo noescape dots
#cgo nocallback dots
#include <stddef.h>
#include <stdint.h>

// C compilers vectorise this loop, which makes it several times faster than Go's.
static void dots(const int8_t *codes, const float *steps, size_t rows, size_t width,
                 const int16_t *query, float query_step, float *out) {
	for (size_t row = 0; row < rows; row++, codes += width) {
		int32_t sum = 0;
		for (size_t i = 0; i < width; i++) {
			sum += (int16_t)codes[i] * query[i];
		}
		out[row] = (float)sum * steps[row] * query_step;
	}
}
*/
import "C"

import (
	"math"
	"slices"
)

// maxProbeCode keeps a sum of products within 32 bits up to 4,000 dimensions.
const maxProbeCode = 4095

// A table is a matrix of rounded vectors: value = code * the row's step.
type table struct {
	width int
	codes []int8
	steps []float32
}

func (t *table) len() int { return len(t.steps) }

func (t *table) row(i int) []int8 { return t.codes[i*t.width : (i+1)*t.width] }

func (t *table) add(vector []float32) {
	var step float32
	t.codes, step = appendRounded(t.codes, vector, math.MaxInt8)
	t.steps = append(t.steps, step)
}

func (t *table) vector(row int) []float32 {
	vector := make([]float32, t.width)
	for i, code := range t.row(row) {
		vector[i] = float32(code) * t.steps[row]
	}
	return vector
}

// subset copies the matches' rows into a table of their own.
func (t *table) subset(matches []match) *table {
	s := &table{width: t.width, codes: make([]int8, 0, len(matches)*t.width)}
	for _, m := range matches {
		s.codes, s.steps = append(s.codes, t.row(m.row)...), append(s.steps, t.steps[m.row])
	}
	return s
}

// neighbours returns the count rows nearest to vector, in no useful order. The
// table must have at most poolSize rows.
func (t *table) neighbours(vector []float32, count int) []match {
	var buffer [poolSize]float32
	similarities, best := buffer[:t.len()], newShortlist(count)
	t.dots(similarities, newProbe(vector), 0)
	for row, similarity := range similarities {
		if best.wants(similarity) {
			best.add(match{row: row, similarity: similarity})
		}
	}
	return best.heap
}

// bestDots is dots with whichever probe gives each row the highest.
func (t *table) bestDots(out, scratch []float32, probes []probe, first int) {
	t.dots(out, probes[0], first)
	for _, p := range probes[1:] {
		t.dots(scratch, p, first)
		for i, dot := range scratch {
			out[i] = max(out[i], dot)
		}
	}
}

// dots fills out with the dot products of a probe and the rows from first on.
func (t *table) dots(out []float32, p probe, first int) {
	if len(out) == 0 || t.width == 0 {
		return
	}
	// Slicing checks the bounds that C will not.
	end := first + len(out)
	codes, steps, query := t.codes[first*t.width:end*t.width], t.steps[first:end], p.codes[:t.width]
	C.dots((*C.int8_t)(&codes[0]), (*C.float)(&steps[0]), C.size_t(len(out)), C.size_t(t.width),
		(*C.int16_t)(&query[0]), C.float(p.step), (*C.float)(&out[0]))
}

// A probe is a vector rounded for comparing with a table's rows.
type probe struct {
	codes []int16
	step  float32
}

func newProbe(vector []float32) probe {
	codes, step := appendRounded[int16](nil, vector, maxProbeCode)
	return probe{codes, step}
}

func newProbes(vectors [][]float32) []probe {
	probes := make([]probe, len(vectors))
	for i, vector := range vectors {
		probes[i] = newProbe(vector)
	}
	return probes
}

// appendRounded appends vector as whole numbers up to maxCode. The step it
// returns restores the vector's length exactly, so that rounding cannot make a
// near copy more similar to a vector than it is to itself.
func appendRounded[T int8 | int16](codes []T, vector []float32, maxCode float64) (_ []T, step float32) {
	largest := math.SmallestNonzeroFloat32 // A zero vector must not divide by zero.
	for _, v := range vector {
		largest = max(largest, math.Abs(float64(v)))
	}
	codes = slices.Grow(codes, len(vector))
	var squares, codeSquares float64
	for _, v := range vector {
		code := math.RoundToEven(float64(v) * (maxCode / largest))
		codes = append(codes, T(code))
		squares, codeSquares = squares+float64(v*v), codeSquares+code*code
	}
	return codes, float32(math.Sqrt(squares / max(codeSquares, 1)))
}
