#include <pixman.h>
#include <stdlib.h>

#include "peers.h"

typedef struct {
	pixman_image_t *plain, *warped;
} views;

typedef struct {
	pixman_image_t *canvas;
	pixman_image_t *with_alpha; // the same pixels: adding has a SIMD path only to these
	views pictures[];
} tools;

static void *open_pixman(const scene *s) {
	tools *t = malloc(sizeof *t + s->picture_count * sizeof(views));
	t->canvas = pixman_image_create_bits(PIXMAN_x8r8g8b8, s->w, s->h, s->canvas, 4 * s->w);
	t->with_alpha = pixman_image_create_bits(PIXMAN_a8r8g8b8, s->w, s->h, s->canvas, 4 * s->w);
	for (int i = 0; i < s->picture_count; i++) {
		const picture *p = &s->pictures[i];
		views *v = &t->pictures[i];
		pixman_format_code_t format = p->opaque ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8;
		v->plain = pixman_image_create_bits(format, p->w, p->h, p->premultiplied, 4 * p->w);
		v->warped = pixman_image_create_bits(format, p->w, p->h, p->premultiplied, 4 * p->w);
	}
	return t;
}

static uint32_t premultiply(uint32_t c) {
	uint32_t a = c >> 24, result = a << 24;
	for (int shift = 0; shift < 24; shift += 8) result |= ((c >> shift & 255) * a + 127) / 255 << shift;
	return result;
}

static void fill(tools *t, pixman_op_t op, const sprite *s) {
	uint32_t c = premultiply(s->fill);
	pixman_color_t color = {(c >> 16 & 255) * 257, (c >> 8 & 255) * 257, (c & 255) * 257, (c >> 24) * 257};
	pixman_image_t *solid = pixman_image_create_solid_fill(&color);
	pixman_image_composite32(op, solid, 0, t->canvas, 0, 0, 0, 0, s->x, s->y, s->w, s->h);
	pixman_image_unref(solid);
}

static void draw_pixman(void *opened, const scene *sc, const list *l, int top, int bottom) {
	tools *t = opened;
	for (int i = 0; i < l->count; i++) {
		sprite s = l->sprites[i];
		if (!clip(&s, top, bottom)) continue;
		pixman_op_t op = s.adds ? PIXMAN_OP_ADD : PIXMAN_OP_OVER;
		if (s.picture == FILL) {
			fill(t, op, &s);
			continue;
		}
		views *v = &t->pictures[s.picture];
		pixman_image_t *canvas = s.adds ? t->with_alpha : t->canvas;
		if (s.warp < 0) {
			pixman_image_composite32(op, v->plain, 0, canvas, s.u, s.v, 0, 0, s.x, s.y, s.w, s.h);
			continue;
		}
		pixman_transform_t back;
		pixman_transform_init_identity(&back);
		for (int k = 0; k < 6; k++) {
			back.matrix[k / 3][k % 3] = pixman_double_to_fixed(l->warps[s.warp].m[k / 3][k % 3]);
		}
		pixman_image_set_filter(v->warped, l->warps[s.warp].nearest ? PIXMAN_FILTER_NEAREST : PIXMAN_FILTER_BILINEAR, 0, 0);
		pixman_image_set_transform(v->warped, &back);
		pixman_image_composite32(op, v->warped, 0, canvas, s.x, s.y, 0, 0, s.x, s.y, s.w, s.h);
	}
}

const peer pixman_peer = {open_pixman, draw_pixman};
