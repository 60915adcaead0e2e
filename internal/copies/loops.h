#include <stddef.h>
#include <stdint.h>

// loops.go says what these do.

void copies_filter(float *out, const float *in, size_t width,
	const int32_t *firsts, const int32_t *counts, size_t kernels, const float *weights);

void copies_response(float *out, const float *in, size_t width, size_t height, float scale);

void copies_peaks(uint8_t *marks, const float *finer, const float *level, const float *coarser,
	size_t width, size_t height, float least);
