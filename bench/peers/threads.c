#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "peers.h"

typedef struct {
	const peer *peer;
	const scene *scene;
	void *tools;
	int frames;
	atomic_int begun, ended; // frames; both threads spin on these
} job;

static void *draw_lower_band(void *argument) {
	job *j = argument;
	const scene *s = j->scene;
	for (int frame = 0; frame < j->frames; frame++) {
		while (j->begun == frame) {}
		j->peer->draw(j->tools, s, &s->lists[frame % s->list_count], s->h / 2, s->h);
		j->ended = frame + 1;
	}
	return 0;
}

static double now_ms(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

void time_frames(const peer *p, const scene *s, int frames, double *ms) {
	job j = {p, s, p->open(s), frames};
	void *tools = p->open(s);
	pthread_t lower;
	pthread_create(&lower, 0, draw_lower_band, &j);
	for (int frame = 0; frame < frames; frame++) {
		double start = now_ms();
		j.begun = frame + 1;
		p->draw(tools, s, &s->lists[frame % s->list_count], 0, s->h / 2);
		while (j.ended == frame) {}
		ms[frame] = now_ms() - start;
	}
	pthread_join(lower, 0);
}
