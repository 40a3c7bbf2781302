#include <SDL.h>

#include "peers.h"

#define KEY 0xff00ff

typedef struct {
	SDL_Surface *normal, *additive; // each made when it is first drawn
} views;

typedef struct {
	SDL_Surface *canvas, *solid;
	int encode_alpha;
	views pictures[];
} tools;

static SDL_Surface *view_of(uint32_t *texels, int w, int h, int with_alpha) {
	Uint32 format = with_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888;
	return SDL_CreateRGBSurfaceWithFormatFrom(texels, w, h, 32, 4 * w, format);
}

static SDL_Surface *normal_view(const picture *p, int encode_alpha) {
	SDL_Surface *s = SDL_DuplicateSurface(view_of(p->texels, p->w, p->h, !p->keyed));
	if (p->keyed && !p->opaque) {
		uint32_t *texels = s->pixels;
		for (int i = 0; i < p->w * p->h; i++) texels[i] = texels[i] >> 24 ? texels[i] & 0xffffff : KEY;
		SDL_SetColorKey(s, SDL_TRUE, KEY);
	}
	SDL_SetSurfaceRLE(s, !p->opaque && (p->keyed || encode_alpha));
	return s;
}

static SDL_Surface *additive_view(const picture *p) {
	SDL_Surface *s = view_of(p->premultiplied, p->w, p->h, 0);
	SDL_SetSurfaceBlendMode(s, SDL_BLENDMODE_ADD);
	return s;
}

static void *open_with(const scene *s, int encode_alpha) {
	tools *t = SDL_calloc(1, sizeof *t + s->picture_count * sizeof(views));
	t->canvas = view_of(s->canvas, s->w, s->h, 0);
	t->solid = SDL_CreateRGBSurfaceWithFormat(0, s->w, 1, 32, SDL_PIXELFORMAT_ARGB8888);
	t->encode_alpha = encode_alpha;
	return t;
}

static void *open_sdl(const scene *s) { return open_with(s, 0); }
static void *open_sdl_rle(const scene *s) { return open_with(s, 1); }

static void draw_sdl(void *opened, const scene *sc, const list *l, int top, int bottom) {
	tools *t = opened;
	for (int i = 0; i < l->count; i++) {
		sprite s = l->sprites[i];
		if (!clip(&s, top, bottom)) continue;
		SDL_Rect from = {s.u, s.v, s.w, s.h}, to = {s.x, s.y, s.w, s.h};
		if (s.picture == FILL) {
			// A fill does not blend, so one row of the colour is blitted again and again.
			from = (SDL_Rect){0, 0, s.w, 1};
			SDL_FillRect(t->solid, &from, s.fill);
			SDL_SetSurfaceBlendMode(t->solid, s.adds ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
			for (to.h = 1; to.y < s.y + s.h; to.y++) SDL_LowerBlit(t->solid, &from, t->canvas, &to);
			continue;
		}
		const picture *p = &sc->pictures[s.picture];
		SDL_Surface **view = s.adds ? &t->pictures[s.picture].additive : &t->pictures[s.picture].normal;
		if (!*view) *view = s.adds ? additive_view(p) : normal_view(p, t->encode_alpha);
		SDL_LowerBlit(*view, &from, t->canvas, &to);
	}
}

const peer sdl_peer = {open_sdl, draw_sdl}, sdl_rle_peer = {open_sdl_rle, draw_sdl};
