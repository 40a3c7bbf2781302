package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/service/input"
)

// startFlags make a run start later than at tick 0.
type startFlags struct {
	LoadState string `group:"Scene" placeholder:"FILE" help:"Go on from a snapshot that --save-state wrote."`
	From      index  `group:"Output" placeholder:"N" help:"Start the outputs at frame N, and get there quickly."`
}

// loadState reads the snapshot, which is nil without the flag, and takes its
// settings where nothing else gives them.
func (f startFlags) loadState(c *runner.Config) (*snapshot.Snapshot, error) {
	if f.LoadState == "" {
		return nil, nil
	}
	file, err := os.Open(f.LoadState)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	state, err := snapshot.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.LoadState, err)
	}
	c.Size = cmp.Or(c.Size, state.Setup.Size)
	c.FPS = cmp.Or(c.FPS, state.Setup.FPS)
	c.Rules = cmp.Or(c.Rules, state.Setup.Rules.String())
	return state, nil
}

// start is where a run's outputs begin, and where it ends.
type start struct {
	state  *snapshot.Snapshot // may be nil
	replay *input.Recording
	length int         // in frames from tick 0, or 0 if the scene decides
	ended  func() bool // may be nil
}

// reach takes a new run to the tick before its first output.
func (f startFlags) reach(ctx context.Context, r *runner.Runner, s start) error {
	from := int(f.From)
	if s.length > 0 && from >= s.length {
		return usagef("--from %d is past the run's last frame, %d", from, s.length-1)
	}
	if s.state != nil {
		if err := r.Restore(s.state); err != nil {
			return fmt.Errorf("%s: %w", f.LoadState, err)
		}
		if s.length > 0 && r.Ticks() > s.length {
			return fmt.Errorf("%s is from after %s, and this run has only %d: frames count from the very first",
				f.LoadState, plural(r.Ticks(), "frame"), s.length)
		}
	}
	if from <= r.Ticks() {
		return nil
	}
	if err := r.Seek(ctx, s.replay, from, s.ended); err != nil {
		return err
	}
	if s.ended != nil && s.ended() {
		return fmt.Errorf("there is no frame %d: the run ended after %s", from, plural(r.Ticks(), "frame"))
	}
	return nil
}

func writeState(w io.Writer, r *runner.Runner) error {
	state, err := r.Snapshot()
	if err != nil {
		return err
	}
	data, err := state.Encode()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
