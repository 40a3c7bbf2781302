package runner

import (
	"fmt"
	"sync"

	"example.com/maid/components"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/world"
)

// Header returns what a replay of the run must share with it.
func (r *Runner) Header() input.Header {
	c := &r.config
	return input.Header{FPS: c.FPS, Seed: c.Seed, Size: c.Size, Rules: c.Rules}
}

// recorder holds the input of all ticks that were not undone.
type recorder struct {
	on        bool
	mutex     sync.Mutex
	recording input.Recording
}

func (rec *recorder) edit(change func(*input.Recording)) {
	rec.mutex.Lock()
	defer rec.mutex.Unlock()
	change(&rec.recording)
}

func (rec *recorder) truncate(ticks int) {
	if rec.on {
		rec.edit(func(recording *input.Recording) { recording.Truncate(ticks) })
	}
}

// Record keeps the input of each further tick.
func (r *Runner) Record() {
	r.recorder.on = true
	r.recorder.edit(func(recording *input.Recording) { recording.Header = r.Header() })
	r.awaitInput()
}

// Recording returns a copy of what Record has kept. Any goroutine may call it.
func (r *Runner) Recording() (copied *input.Recording) {
	r.recorder.edit(func(recording *input.Recording) { copied = new(*recording) })
	return copied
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
	r.replay = recording
	r.awaitInput()
	return nil
}

// Replaying reports whether the next tick takes its input from a recording.
func (r *Runner) Replaying() bool { return r.replay != nil && r.Ticks() <= r.replay.Last }

func (r *Runner) awaitInput() {
	r.config.Script.Interactive = true
	if r.Script() != nil {
		r.Script().Dialogue.SetInteractive(true)
	}
}

func (r *Runner) willType() bool {
	if r.Replaying() {
		return r.replay.TypesAfter(r.Ticks())
	}
	return r.attended
}

// takeInput gives the world its tick's events: those of a recording, or else those queued
// and then some more.
func (r *Runner) takeInput(more []components.Event) {
	in, tick := r.world.Input, r.Ticks()
	recording, carried := r.past, input.Carried{Tick: tick}
	r.events = r.events[:0]
	if recording == nil {
		if r.Replaying() {
			recording = r.replay
		}
		if r.justWentBack() {
			carried = r.catchUp(recording == nil)
		}
		if script := r.Script(); script != nil && recording == nil {
			preferred := script.Toward(r.preferences)
			script.Apply(preferred)
			carried.Values = append(carried.Values, preferred...)
		}
		r.events = append(append(r.events, in.Queued...), more...)
		r.NoteInput(in.Queued)
		r.NoteInput(more)
	}
	if recording != nil {
		r.events = append(r.events[:0], recording.Events(tick)...)
		recorded := recording.Carried(tick)
		if script := r.Script(); script != nil {
			script.Apply(recorded.Values)
		}
		carried.Values, carried.Held = append(carried.Values, recorded.Values...), recorded.Held
	}
	for _, press := range carried.Held {
		in.Hold(press)
	}
	in.Queued = in.Queued[:0]
	in.Begin(r.events)
	if r.recorder.on {
		r.recorder.edit(func(recording *input.Recording) {
			recording.Carry(carried)
			recording.Add(tick, r.events...)
		})
	}
}

// NoteInput follows the player's hands. A host calls it for events that it gives to no tick.
func (r *Runner) NoteInput(events []components.Event) {
	for _, e := range events {
		r.hands.Follow(e)
	}
	r.hands.AgeTouches()
}

// repeat calls run while the ticks take their input from a recording of the run's own past.
func (r *Runner) repeat(past *input.Recording, run func() error) error {
	r.past = past
	defer func() { r.past = nil }()
	defer r.Omit(world.OmitFiles)()
	return run()
}
