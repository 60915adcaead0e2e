package copies

// #cgo CFLAGS: -O3
// #include "loops.h"
import "C"

import (
	"math"
	"unsafe"
)

// The loops over every pixel are in C, whose compiler uses vector instructions.

// filter makes a column from each kernel. As that transposes the plane, two
// calls filter it both ways.
func (p plane) filter(k kernels) plane {
	out := newPlane(len(k.firsts), p.w)
	C.copies_filter(floats(out.pix), floats(p.pix), C.size_t(p.w), ints(k.firsts), ints(k.counts), C.size_t(out.w), floats(k.weights))
	return out
}

// response is the size of the Hessian's determinant, scaled so that levels can be compared.
func response(p plane, blur float64) plane {
	out := newPlane(p.w, p.h)
	C.copies_response(floats(out.pix), floats(p.pix), C.size_t(p.w), C.size_t(p.h), C.float(math.Pow(blur, 4)))
	return out
}

// peaks has a 1 for each pixel of a level that is over least, and that no neighbour in
// three levels of one size exceeds. Of equals in a row, the first counts. Its edges mean nothing.
func peaks(finer, level, coarser plane, least float32) []byte {
	marks := make([]byte, len(level.pix))
	C.copies_peaks((*C.uint8_t)(unsafe.SliceData(marks)), floats(finer.pix), floats(level.pix), floats(coarser.pix),
		C.size_t(level.w), C.size_t(level.h), C.float(least))
	return marks
}

func floats(s []float32) *C.float { return (*C.float)(unsafe.SliceData(s)) }
func ints(s []int32) *C.int32_t   { return (*C.int32_t)(unsafe.SliceData(s)) }
