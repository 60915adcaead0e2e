#include "loops.h"

#include <string.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

enum { LANES = 8 };
typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

VECTORISED void copies_filter(float *restrict out, const float *restrict in, size_t width,
	const int32_t *firsts, const int32_t *counts, size_t kernels, const float *weights) {
	for (size_t i = 0; i < kernels; weights += counts[i++]) {
		const float *top = in + firsts[i] * width;
		size_t x = 0;
		for (; x + LANES <= width; x += LANES) {
			lanes sum = {0}, row;
			for (int32_t j = 0; j < counts[i]; j++) {
				memcpy(&row, top + j * width + x, sizeof row);
				sum += weights[j] * row;
			}
			for (size_t lane = 0; lane < LANES; lane++) {
				out[(x + lane) * kernels + i] = sum[lane];
			}
		}
		for (; x < width; x++) {
			float sum = 0;
			for (int32_t j = 0; j < counts[i]; j++) {
				sum += weights[j] * top[j * width + x];
			}
			out[x * kernels + i] = sum;
		}
	}
}

VECTORISED void copies_response(float *restrict out, const float *restrict in, size_t width, size_t height, float scale) {
	for (size_t y = 1; y + 1 < height; y++) {
		const float *here = in + y * width, *above = here - width, *below = here + width;
		for (size_t x = 1; x + 1 < width; x++) {
			float xx = here[x - 1] + here[x + 1] - 2 * here[x], yy = above[x] + below[x] - 2 * here[x];
			float xy = (above[x - 1] + below[x + 1] - above[x + 1] - below[x - 1]) / 4;
			out[y * width + x] = __builtin_fabsf(xx * yy - xy * xy) * scale;
		}
	}
}

static inline float greater(float a, float b) { return a > b ? a : b; }

static inline float greatest_of_three(const float *p) { return greater(greater(p[-1], p[0]), p[1]); }

static inline float greatest_of_nine(const float *p, size_t width) {
	return greater(greater(greatest_of_three(p - width), greatest_of_three(p)), greatest_of_three(p + width));
}

VECTORISED void copies_peaks(uint8_t *restrict marks, const float *finer, const float *level, const float *coarser,
	size_t width, size_t height, float least) {
	for (size_t i = width + 1; i + width + 1 < width * height; i++) {
		float around = greater(greatest_of_nine(finer + i, width), greatest_of_nine(coarser + i, width));
		around = greater(around, greatest_of_nine(level + i, width));
		marks[i] = (level[i] >= around) & (level[i] > greater(least, level[i - 1]));
	}
}
