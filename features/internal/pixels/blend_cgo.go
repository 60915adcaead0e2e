//go:build cgo && (amd64 || arm64)

package pixels

/*
#cgo CFLAGS: -O3
#cgo noescape resample
#cgo nocallback resample
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct { int64_t first; uint64_t weights[3]; } triple;
typedef struct { size_t stride, width, height; } shape;

// The compiler turns the loops over bytes into vector instructions. Across a
// line, a pixel is four 16-bit lanes of one word, as in blend.go.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
__attribute__((target_clones("avx2", "default")))
#endif
static void resample(uint8_t *restrict dst, shape to, const uint8_t *restrict src, shape from,
	const triple *down, size_t perRow, const triple *across, size_t perPixel, uint16_t *restrict line, uint16_t *restrict sums) {
	size_t length = 4 * from.width, last = from.height - 1;
	for (size_t y = 0; y < to.height; y++, dst += to.stride) {
		for (size_t i = 0; i < length; i++) {
			line[i] = 128; // rounds to nearest
		}
		for (size_t n = 0; n < perRow; n++, down++) {
			size_t first = down->first;
			const uint8_t *a = src + first * from.stride;
			const uint8_t *b = first < last ? a + from.stride : a, *c = first + 1 < last ? b + from.stride : b;
			uint16_t wa = down->weights[0], wb = down->weights[1], wc = down->weights[2];
			for (size_t i = 0; i < length; i++) {
				line[i] += a[i] * wa + b[i] * wb + c[i] * wc;
			}
		}
		for (size_t i = 0; i < length; i++) {
			line[i] >>= 8;
		}
		for (size_t n = 0; n < perPixel; n++) {
			for (size_t x = 0; x < to.width; x++) {
				const triple *t = across + x * perPixel + n;
				uint64_t sum = 0x0080008000800080, a, b, c;
				if (n > 0) {
					memcpy(&sum, sums + 4 * x, 8);
				}
				memcpy(&a, line + 4 * t->first, 8);
				memcpy(&b, line + 4 * t->first + 4, 8);
				memcpy(&c, line + 4 * t->first + 8, 8);
				sum += a * t->weights[0] + b * t->weights[1] + c * t->weights[2];
				memcpy(sums + 4 * x, &sum, 8);
			}
		}
		for (size_t i = 0; i < 4 * to.width; i++) {
			dst[i] = sums[i] >> 8;
		}
	}
}
*/
import "C"

import "unsafe"

// resampleWhole is resample for four-channel pictures of different sizes, neither
// empty. With all of the source at hand, C gives the same bytes several times faster.
func resampleWhole(dst, src grid) {
	down, across := kernelFor(src.size.Y, dst.size.Y), kernelFor(src.size.X, dst.size.X)
	line, sums := make([]C.uint16_t, 4*src.size.X+linePadding), make([]C.uint16_t, 4*dst.size.X)
	C.resample(dst.cPixels(), dst.cShape(), src.cPixels(), src.cShape(),
		down.cTriples(), C.size_t(down.perSample), across.cTriples(), C.size_t(across.perSample), &line[0], &sums[0])
}

func (g grid) cPixels() *C.uint8_t {
	_ = g.row(g.size.Y - 1) // C checks no bounds
	return (*C.uint8_t)(&g.pix[0])
}

func (g grid) cShape() C.shape {
	return C.shape{stride: C.size_t(g.stride), width: C.size_t(g.size.X), height: C.size_t(g.size.Y)}
}

func (k kernel) cTriples() *C.triple { return (*C.triple)(unsafe.Pointer(&k.triples[0])) }
