//go:build turbo

#include "turbo.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>
#include <jerror.h>

enum { ROWS_PER_CALL = 16 };

// A guard turns libjpeg's errors into a jump back to the function that set it.
typedef struct {
	struct jpeg_error_mgr errors; // first, so that cinfo->err points at the guard
	struct jpeg_progress_mgr progress;
	jmp_buf escape;
	turbo_status *status;
	int max_scans;
} guard;

static void fail_with(j_common_ptr cinfo, const char *message) {
	guard *g = (guard *)cinfo->err;
	snprintf(g->status->message, sizeof g->status->message, "%s", message);
	longjmp(g->escape, 1);
}

static void on_error(j_common_ptr cinfo) {
	char message[JMSG_LENGTH_MAX];
	cinfo->err->format_message(cinfo, message);
	fail_with(cinfo, message);
}

// libjpeg only warns about missing or corrupt data, and paints the gap grey.
// Its other warnings concern harmless quirks of old encoders.
static void on_message(j_common_ptr cinfo, int level) {
	if (level >= 0) {
		return;
	}
	switch (cinfo->err->msg_code) {
	case JWRN_ADOBE_XFORM:
	case JWRN_EXTRANEOUS_DATA:
	case JWRN_JFIF_MAJOR:
	case JWRN_NOT_SEQUENTIAL:
		return;
	default:
		on_error(cinfo);
	}
}

static void on_progress(j_common_ptr cinfo) {
	guard *g = (guard *)cinfo->err;
	if (__atomic_load_n(&g->status->cancelled, __ATOMIC_RELAXED)) {
		fail_with(cinfo, "cancelled");
	}
	if (((j_decompress_ptr)cinfo)->input_scan_number > g->max_scans) {
		fail_with(cinfo, "too many scans");
	}
}

static struct jpeg_error_mgr *init_guard(guard *g, turbo_status *status) {
	jpeg_std_error(&g->errors);
	g->errors.error_exit = on_error;
	g->errors.emit_message = on_message;
	g->progress.progress_monitor = on_progress;
	g->status = status;
	return &g->errors;
}

// point_at_rows fills rows from the given one down, and returns how many there are.
static JDIMENSION point_at_rows(JSAMPROW *rows, const uint8_t *pixels, size_t stride, size_t from, size_t height) {
	JDIMENSION count = 0;
	for (; count < ROWS_PER_CALL && from + count < height; count++) {
		rows[count] = (JSAMPROW)pixels + (from + count) * stride;
	}
	return count;
}

int turbo_decode(const uint8_t *data, size_t length, int reduction, int max_scans,
	uint8_t *pixels, size_t width, size_t height, turbo_status *status) {
	guard g = {.max_scans = max_scans};
	struct jpeg_decompress_struct d = {.err = init_guard(&g, status)};
	if (setjmp(g.escape)) {
		jpeg_destroy_decompress(&d);
		return 0;
	}
	jpeg_create_decompress(&d);
	d.progress = &g.progress;
	jpeg_mem_src(&d, data, length);
	jpeg_read_header(&d, TRUE);

	status->cmyk = d.out_color_space == JCS_CMYK;
	d.out_color_space = status->cmyk ? JCS_CMYK : JCS_EXT_RGBA;
	d.scale_num = 1;
	d.scale_denom = reduction;
	jpeg_calc_output_dimensions(&d);
	if (d.output_width != width || d.output_height != height) {
		fail_with((j_common_ptr)&d, "its headers disagree about its size");
	}

	jpeg_start_decompress(&d);
	while (d.output_scanline < height) {
		JSAMPROW rows[ROWS_PER_CALL];
		jpeg_read_scanlines(&d, rows, point_at_rows(rows, pixels, 4 * width, d.output_scanline, height));
	}
	jpeg_finish_decompress(&d);
	jpeg_destroy_decompress(&d);
	return 1;
}

static void do_nothing(j_compress_ptr c) { (void)c; }

static boolean on_full(j_compress_ptr c) {
	fail_with((j_common_ptr)c, "the output buffer is full");
	return FALSE;
}

size_t turbo_encode(const uint8_t *pixels, size_t stride, int width, int height, int quality,
	uint8_t *out, size_t capacity, turbo_status *status) {
	guard g = {0};
	struct jpeg_compress_struct c = {.err = init_guard(&g, status)};
	struct jpeg_destination_mgr destination = {out, capacity, do_nothing, on_full, do_nothing};
	if (setjmp(g.escape)) {
		jpeg_destroy_compress(&c);
		return 0;
	}
	jpeg_create_compress(&c);
	c.dest = &destination;
	c.image_width = width;
	c.image_height = height;
	c.input_components = 4;
	c.in_color_space = JCS_EXT_RGBA;
	jpeg_set_defaults(&c);
	jpeg_set_quality(&c, quality, TRUE);

	jpeg_start_compress(&c, TRUE);
	while (c.next_scanline < c.image_height) {
		JSAMPROW rows[ROWS_PER_CALL];
		jpeg_write_scanlines(&c, rows, point_at_rows(rows, pixels, stride, c.next_scanline, height));
	}
	jpeg_finish_compress(&c);
	jpeg_destroy_compress(&c);
	return capacity - destination.free_in_buffer;
}
