#include <SDL.h>

#include "peers.h"

#define KEY 0xff00ff

typedef struct {
	SDL_Surface *plain, *tinted; // a run-length encoded surface cannot be tinted
} views;

typedef struct {
	SDL_Surface *canvas, *solid;
	views pictures[];
} tools;

static SDL_Surface *surface_of(const picture *p, int with_alpha) {
	SDL_Surface *s = SDL_CreateRGBSurfaceWithFormat(0, p->w, p->h, 32, with_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888);
	for (int i = 0; i < p->w * p->h; i++) {
		uint32_t texel = p->texels[i];
		((uint32_t *)s->pixels)[i] = with_alpha ? texel : texel >> 24 ? texel & 0xffffff : KEY;
	}
	return s;
}

static void *open_with(const scene *s, int encode_alpha) {
	tools *t = SDL_calloc(1, sizeof *t + s->picture_count * sizeof(views));
	t->canvas = SDL_CreateRGBSurfaceWithFormatFrom(s->canvas, s->w, s->h, 32, 4 * s->w, SDL_PIXELFORMAT_RGB888);
	t->solid = SDL_CreateRGBSurfaceWithFormat(0, s->w, 1, 32, SDL_PIXELFORMAT_ARGB8888);
	for (int i = 0; i < s->picture_count; i++) {
		const picture *p = &s->pictures[i];
		views *v = &t->pictures[i];
		v->plain = surface_of(p, !p->keyed), v->tinted = surface_of(p, 1);
		if (p->keyed && !p->opaque) SDL_SetColorKey(v->plain, SDL_TRUE, KEY);
		SDL_SetSurfaceRLE(v->plain, !p->opaque && (p->keyed || encode_alpha));
	}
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
			SDL_FillRect(t->solid, &from, s.color);
			for (to.h = 1; to.y < s.y + s.h; to.y++) SDL_LowerBlit(t->solid, &from, t->canvas, &to);
		} else if (s.color == 0xffffffff) {
			SDL_LowerBlit(t->pictures[s.picture].plain, &from, t->canvas, &to);
		} else {
			SDL_Surface *tinted = t->pictures[s.picture].tinted;
			SDL_SetSurfaceColorMod(tinted, s.color >> 16, s.color >> 8, s.color);
			SDL_SetSurfaceAlphaMod(tinted, s.color >> 24);
			SDL_LowerBlit(tinted, &from, t->canvas, &to);
		}
	}
}

const peer sdl_peer = {open_sdl, draw_sdl}, sdl_rle_peer = {open_sdl_rle, draw_sdl};
