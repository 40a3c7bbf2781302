package engine

import (
	"bytes"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/input"
)

// Recording is the input of a run, tick by tick. Replaying it in an engine that was set up the same
// way gives the same frames and sound.
type Recording struct {
	of   *runner.Runner // which still adds to it, or nil
	read input.Recording
}

func (r *Recording) now() *input.Recording {
	if r.of != nil {
		return r.of.Recording()
	}
	return new(r.read)
}

// Record starts recording the input, whether that is fed, replayed or from a window. The recording
// grows with each tick, and a restore takes it back to the snapshot's tick. From now on a script's
// pages wait for input, as they will in the replay.
func (e *Engine) Record() *Recording {
	e.runner.Record()
	return &Recording{of: e.runner}
}

// Replay takes all input from a recording, until that ends. [Engine.Run] then runs to its end. The
// recording goes by the ticks' numbers, so you may restore a snapshot of the same run and replay
// from there.
//
// Replay refuses a recording that was made with another size, rate, seed or rule set.
func (e *Engine) Replay(r *Recording) error { return e.runner.Replay(r.now()) }

// Ticks returns how many ticks had run at the recording's end.
func (r *Recording) Ticks() int { return r.now().Last + 1 }

// MarshalText returns the recording as "maid play --record" writes it.
func (r *Recording) MarshalText() ([]byte, error) {
	var text bytes.Buffer
	err := r.now().Write(&text)
	return text.Bytes(), err
}

// UnmarshalText reads a recording. An error names the line.
func (r *Recording) UnmarshalText(text []byte) error {
	recording, err := input.Parse("recording", bytes.NewReader(text))
	if err == nil {
		*r = Recording{read: *recording}
	}
	return err
}
