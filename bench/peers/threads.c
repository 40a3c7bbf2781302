#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "peers.h"

typedef struct {
	session session;
	int frames;
	atomic_int begun, ended; // frames; both threads spin on these
} job;

static void *draw_lower_band(void *argument) {
	job *j = argument;
	const scene *s = j->session.scene;
	for (int frame = 0; frame < j->frames; frame++) {
		while (j->begun == frame) {}
		j->session.peer->draw(j->session.lower, s, &s->lists[frame % s->list_count], s->h / 2, s->h);
		j->ended = frame + 1;
	}
	return 0;
}

static double now_ms(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

session open_session(const peer *p, const scene *s) { return (session){p, s, p->open(s), p->open(s)}; }

void time_frames(session opened, int frames, double *ms) {
	job j = {opened, frames};
	const scene *s = opened.scene;
	pthread_t lower;
	pthread_create(&lower, 0, draw_lower_band, &j);
	for (int frame = 0; frame < frames; frame++) {
		double start = now_ms();
		j.begun = frame + 1;
		opened.peer->draw(opened.upper, s, &s->lists[frame % s->list_count], 0, s->h / 2);
		while (j.ended == frame) {}
		ms[frame] = now_ms() - start;
	}
	pthread_join(lower, 0);
}
