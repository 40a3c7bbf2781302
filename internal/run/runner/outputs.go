package runner

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/record"
)

// Outputs name the files and folders that a run writes. Any may be empty.
type Outputs struct {
	Shot       string // the last frame
	Pages      string
	Frames     string
	Video      string
	Sound      string
	Transcript string
	State      string // a snapshot after the last frame
	Input      string // the recording
	Hashes     bool   // of each frame, to Text

	Text, Bytes io.Writer // take what goes to [StandardOutput]
	// NeedsCopies is told the profile and the folder of saves that a replay of Input may
	// depend on. Either may be "".
	NeedsCopies func(profile, saves string)
}

// StandardOutput may be the name of a Shot, a Video or a Transcript.
const StandardOutput = "-"

// outputs are the open files and streams of one run.
type outputs struct {
	Outputs
	guard *outfile.Guard

	shot, transcript, state *outfile.File
	lines                   *bufio.Writer // of the transcript's file
	sinks                   []record.Sink // that take every frame
	pages                   record.Sink
	pagesSeen               int
	hasFrames               bool
}

// prepare opens what the script itself writes to.
func (o *outputs) prepare(c *Config) (err error) {
	c.Sound = c.Sound || o.Sound != "" || record.CarriesSound(o.Video)
	if o.Transcript == StandardOutput {
		c.Script.Transcript = o.Text
	} else if o.Transcript != "" {
		o.transcript, err = o.guard.Create(o.Transcript)
		o.lines = bufio.NewWriter(o.transcript)
		c.Script.Transcript = o.lines
	}
	if err == nil && o.Input != "" { // better to fail now than after an hour of play
		var trial *outfile.File
		if trial, err = o.guard.Create(o.Input); err == nil {
			trial.Discard()
		}
	}
	return err
}

// start opens the rest, so that a name that cannot be written fails before the run.
func (o *outputs) start(ctx context.Context, r *Runner) (err error) {
	config := record.Config{
		Size: r.Config().Size, FPS: r.Config().FPS, Guard: o.guard, Warn: r.config.Script.Warn, First: r.Ticks(),
	}
	o.pagesSeen = r.Pages()
	open := func(name string, sinkFor func() (record.Sink, error)) {
		if name == "" || err != nil {
			return
		}
		var sink record.Sink
		if sink, err = sinkFor(); err == nil {
			o.sinks = append(o.sinks, sink)
		}
	}
	open(o.Video, func() (record.Sink, error) {
		if o.Video == StandardOutput {
			return record.Y4M(o.Bytes, config), nil
		}
		return record.Video(ctx, o.Video, config)
	})
	open(o.Sound, func() (record.Sink, error) { return record.Sound(o.Sound, config) })
	open(o.Frames, func() (record.Sink, error) { return record.Frames(o.Frames, config) })
	if err == nil && o.Pages != "" {
		o.pages, err = record.Pages(o.Pages, o.pagesSeen+1, config)
	}
	if err == nil && o.Shot != "" && o.Shot != StandardOutput {
		o.shot, err = o.guard.Create(o.Shot)
	}
	if err == nil && o.State != "" {
		o.state, err = o.guard.Create(o.State)
	}
	return err
}

// WriteFrame gives the outputs the frame of the tick that has just run.
func (r *Runner) WriteFrame() error {
	o := r.outputs
	if o.Hashes {
		if _, err := fmt.Fprintln(o.Text, r.Ticks()-1, r.Hash()); err != nil {
			return err
		}
	}
	frame := record.Frame{Picture: r.Frame(), Repeats: o.hasFrames && r.Changed().Empty(), Sound: r.Sound()}
	o.hasFrames = true
	for _, sink := range o.sinks {
		if err := sink.Add(frame); err != nil {
			return err
		}
	}
	for ; o.pages != nil && o.pagesSeen < r.Pages(); o.pagesSeen++ {
		if err := o.pages.Add(record.Frame{Picture: r.Frame()}); err != nil {
			return err
		}
	}
	return nil
}

// Commit completes the outputs, but for the input. It does all that may well fail before it
// replaces the first file.
func (r *Runner) Commit() error {
	o := r.outputs
	var steps []func() error
	writeShot := func(w io.Writer) func() error {
		return func() error { return picture.WritePNG(w, r.Frame()) }
	}
	if o.shot != nil {
		steps = append(steps, writeShot(o.shot))
	} else if o.Shot == StandardOutput {
		steps = append(steps, writeShot(o.Bytes))
	}
	if o.transcript != nil {
		steps = append(steps, o.lines.Flush)
	}
	if o.state != nil {
		steps = append(steps, func() error { return r.writeState(o.state) })
	}
	steps = append(steps, o.guard.Verify)
	for _, part := range o.parts() {
		steps = append(steps, part.Commit)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) writeState(w io.Writer) error {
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

// CommitInput is for a run that has failed too, which the recording can reproduce. Any
// goroutine may call it.
func (r *Runner) CommitInput() error {
	if r.outputs.Input == "" {
		return nil
	}
	return r.outputs.guard.Write(r.outputs.Input, r.Recording().Write)
}

func (o *outputs) discard() {
	for _, part := range o.parts() {
		part.Discard()
	}
}

// draft is an output that is not yet under its name.
type draft interface {
	Commit() error
	Discard()
}

func (o *outputs) parts() (all []draft) {
	for _, sink := range o.sinks {
		all = append(all, sink)
	}
	if o.pages != nil {
		all = append(all, o.pages)
	}
	for _, file := range []*outfile.File{o.shot, o.transcript, o.state} {
		if file != nil {
			all = append(all, file)
		}
	}
	return all
}
