package runner

import (
	"fmt"

	"example.com/maid/components"
	"example.com/maid/internal/service/input"
)

// Header returns what a replay of the run must share with it.
func (r *Runner) Header() input.Header {
	c := &r.config
	return input.Header{FPS: c.FPS, Seed: c.Seed, Size: c.Size, Rules: c.Rules}
}

// Record adds each further tick's events to a recording.
func (r *Runner) Record(into *input.Recording) {
	into.Header = r.Header()
	r.recordings = append(r.recordings, into)
	r.awaitInput()
}

// Replay lets a recording stand in for all other input, up to its last tick.
func (r *Runner) Replay(recording *input.Recording) error {
	differs := func(what string, recorded, own any) error {
		return fmt.Errorf("the recording has the %s %v, and this run %v", what, recorded, own)
	}
	switch h, own := recording.Header, r.Header(); {
	case h.FPS != 0 && h.FPS != own.FPS:
		return differs("rate", h.FPS, own.FPS)
	case h.Seed != nil && *h.Seed != *own.Seed:
		return differs("seed", *h.Seed, *own.Seed)
	case h.Size.X != 0 && h.Size != own.Size:
		return differs("size", h.Size, own.Size)
	case h.Rules != "" && h.Rules != own.Rules:
		return differs("rules", h.Rules, own.Rules)
	}
	r.replay, r.holder.Config.Replay = recording, recording
	if r.Script() != nil {
		r.Script().Expect(recording)
	}
	r.awaitInput()
	return nil
}

// Replaying reports whether the next tick takes its input from a recording.
func (r *Runner) Replaying() bool { return r.replay != nil && r.Ticks() <= r.replay.Last }

func (r *Runner) awaitInput() {
	r.holder.Config.Interactive = true
	if r.Script() != nil {
		r.Script().Dialogue.SetInteractive(true)
	}
}

// takeInput gives the world its tick's events: those queued, and then some more.
func (r *Runner) takeInput(more []components.Event) {
	in := r.world.Input
	if r.Replaying() {
		r.events = append(r.events[:0], r.replay.Events(r.Ticks())...)
	} else {
		r.events = append(append(r.events[:0], in.Queued...), more...)
	}
	in.Queued = in.Queued[:0]
	in.Begin(r.events)
	for _, recording := range r.recordings {
		recording.Add(r.Ticks(), r.events...)
	}
}
