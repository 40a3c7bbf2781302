// Draws finished lists with pixman or SDL2, on two threads.
#include <stdint.h>

// picture holds ARGB texels.
typedef struct {
	uint32_t *texels, *premultiplied;
	int w, h;
	int opaque, keyed; // its alphas are all 255; or all 0 or 255
} picture;

#define FILL (-1)

typedef struct {
	int16_t x, y, w, h; // on the canvas
	int16_t u, v;       // the texel at the corner
	int16_t picture;    // an index, or FILL
	int16_t adds;       // otherwise it blends as normal
	uint32_t fill;      // straight ARGB
	int32_t warp;       // an index, or -1
} sprite;

// warp takes a point of the canvas to one of the picture.
typedef struct {
	double m[2][3];
	int nearest; // otherwise it is filtered
} warp;

typedef struct {
	sprite *sprites;
	warp *warps;
	int count;
} list;

typedef struct {
	uint32_t *canvas; // XRGB
	int w, h;
	picture *pictures;
	int picture_count;
	list *lists;
	int list_count;
} scene;

// A peer draws the rows from top up to bottom, with the tools that open has made for one thread.
typedef struct {
	void *(*open)(const scene *);
	void (*draw)(void *tools, const scene *, const list *, int top, int bottom);
} peer;

extern const peer pixman_peer, sdl_peer, sdl_rle_peer;

// session is a peer that is ready to draw a scene, with tools for each thread.
typedef struct {
	const peer *peer;
	const scene *scene;
	void *upper, *lower;
} session;

session open_session(const peer *, const scene *);

// time_frames draws the scene's lists in turn, and stores each frame's milliseconds.
void time_frames(session, int frames, double *ms);

// clip cuts a sprite to some rows, and returns whether any is left.
static inline int clip(sprite *s, int top, int bottom) {
	int from = s->y > top ? s->y : top, to = s->y + s->h < bottom ? s->y + s->h : bottom;
	s->v += from - s->y, s->y = from, s->h = to - from;
	return from < to;
}
