//go:build turbo

// Whole-picture calls into libjpeg-turbo. libjpeg reports errors by longjmp,
// which must not cross Go frames, so each job is one C function.

#include <stddef.h>
#include <stdint.h>

typedef struct {
	int32_t cancelled; // set by another thread to stop a decode
	int cmyk;          // the pixels written are inverted CMYK, not RGBA
	char message[200]; // why the call failed
} turbo_status;

// turbo_decode writes width×height pixels of four bytes, which must be the
// picture's size at 1/reduction. It returns 0 on failure.
int turbo_decode(const uint8_t *data, size_t length, int reduction, int max_scans,
	uint8_t *pixels, size_t width, size_t height, turbo_status *status);

// turbo_encode compresses RGBA pixels into out and returns the length, or 0 on failure.
size_t turbo_encode(const uint8_t *pixels, size_t stride, int width, int height, int quality,
	uint8_t *out, size_t capacity, turbo_status *status);
