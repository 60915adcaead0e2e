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

// maxQueryCode keeps a sum of products within 32 bits up to 4,000 dimensions.
const maxQueryCode = 4095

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

// dots fills out with the dot products of query and the rows from first on.
func (t *table) dots(out []float32, query []float32, first int) {
	if len(out) == 0 || t.width == 0 {
		return
	}
	rounded, step := appendRounded[int16](nil, query[:t.width], maxQueryCode)
	// Slicing checks the bounds that C will not.
	codes, steps := t.codes[first*t.width:(first+len(out))*t.width], t.steps[first:first+len(out)]
	C.dots((*C.int8_t)(&codes[0]), (*C.float)(&steps[0]), C.size_t(len(out)), C.size_t(t.width),
		(*C.int16_t)(&rounded[0]), C.float(step), (*C.float)(&out[0]))
}

// appendRounded appends vector as multiples of the step that brings its largest
// magnitude to maxCode.
func appendRounded[T int8 | int16](codes []T, vector []float32, maxCode float32) (_ []T, step float32) {
	var largest float32 = 1e-20 // A zero vector still needs a step.
	for _, v := range vector {
		largest = max(largest, v, -v)
	}
	step = largest / maxCode
	codes = slices.Grow(codes, len(vector))
	for _, v := range vector {
		codes = append(codes, T(math.RoundToEven(float64(v/step))))
	}
	return codes, step
}
