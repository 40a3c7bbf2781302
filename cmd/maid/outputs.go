package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"slices"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/host/record"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
)

// outputFlags say what a headless run writes.
type outputFlags struct {
	Shot         string `group:"Output" placeholder:"FILE" help:"Write the last frame as PNG."`
	ShotPages    string `group:"Output" placeholder:"DIR" help:"Write each page, revealed, as page_0001.png, ..."`
	ShotSequence string `group:"Output" placeholder:"DIR" help:"Write every frame as frame_0000.png, ..."`
	Record       string `group:"Output" placeholder:"FILE" help:"Write a .gif, a .y4m or, with ffmpeg, any video."`
	RecordAudio  string `group:"Output" placeholder:"FILE" help:"Write the run's sound as WAV."`
	Hash         bool   `group:"Output" help:"Print each frame's number and SHA-256."`
	Transcript   string `group:"Output" placeholder:"FILE" help:"Write each string that is shown, one a line."`
	SaveState    string `group:"Output" placeholder:"FILE" help:"Write a snapshot of the run after its last frame."`
}

// standardOutput is the name that stands for it in a flag.
const standardOutput = "-"

func isFileName(output string) bool { return output != "" && output != standardOutput }

// check refuses outputs that standard output cannot take.
func (f outputFlags) check() error {
	text := f.Hash || f.Transcript == standardOutput
	picture := f.Shot == standardOutput
	video := f.Record == standardOutput
	switch {
	case text && (picture || video) || picture && video:
		return usagef("standard output can take only one of text, a picture and a video")
	case slices.Contains([]string{f.RecordAudio, f.ShotPages, f.ShotSequence, f.SaveState}, standardOutput):
		return usagef("sound, snapshots and numbered pictures cannot go to standard output")
	}
	return nil
}

// outputs are the files and streams of one run.
type outputs struct {
	con   *console
	flags outputFlags

	shot, transcript, state *outfile.File
	lines                   *bufio.Writer // of the transcript's file
	sinks                   []record.Sink // that take every frame
	pages                   record.Sink
	pagesSeen               int
	hasFrames               bool
}

// prepare opens what the script itself writes to.
func (o *outputs) prepare(script *interpreter.Config) (err error) {
	script.Sound = o.flags.RecordAudio != "" || record.CarriesSound(o.flags.Record)
	if o.flags.Transcript == standardOutput {
		script.Transcript = o.con
	} else if o.flags.Transcript != "" {
		o.transcript, err = o.con.guard.Create(o.flags.Transcript)
		o.lines = bufio.NewWriter(o.transcript)
		script.Transcript = o.lines
	}
	return err
}

// start opens the rest, so that a name that cannot be written fails before the run.
func (o *outputs) start(ctx context.Context, r *runner.Runner) (err error) {
	f := o.flags
	config := record.Config{
		Size: r.Config().Size, FPS: r.Config().FPS, Guard: o.con.guard, Warn: o.con.warn, First: r.Ticks(),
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
	open(f.Record, func() (record.Sink, error) {
		if f.Record == standardOutput {
			return record.Y4M(o.con.stdout, config), nil
		}
		return record.Video(ctx, f.Record, config)
	})
	open(f.RecordAudio, func() (record.Sink, error) { return record.Sound(f.RecordAudio, config) })
	open(f.ShotSequence, func() (record.Sink, error) { return record.Frames(f.ShotSequence, config) })
	if err == nil && f.ShotPages != "" {
		o.pages, err = record.Pages(f.ShotPages, o.pagesSeen+1, config)
	}
	if err == nil && isFileName(f.Shot) {
		o.shot, err = o.con.guard.Create(f.Shot)
	}
	if err == nil && f.SaveState != "" {
		o.state, err = o.con.guard.Create(f.SaveState)
	}
	if errors.Is(err, record.ErrNoEnding) {
		return usageError{err}
	}
	return err
}

// add takes the frame of the tick that has just run.
func (o *outputs) add(r *runner.Runner) error {
	if o.flags.Hash {
		if _, err := fmt.Fprintln(o.con, r.Ticks()-1, r.Hash()); err != nil {
			return err
		}
	}
	frame := record.Frame{Picture: r.Frame(), Repeats: o.hasFrames && !r.Changed(), Sound: r.Sound()}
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

// commit does all that may well fail before it replaces the first file.
func (o *outputs) commit(r *runner.Runner) error {
	var steps []func() error
	writeShot := func(w io.Writer) func() error {
		return func() error { return png.Encode(w, r.Frame()) }
	}
	if o.shot != nil {
		steps = append(steps, writeShot(o.shot))
	} else if o.flags.Shot == standardOutput {
		steps = append(steps, writeShot(o.con.stdout))
	}
	if o.transcript != nil {
		steps = append(steps, o.lines.Flush)
	}
	if o.state != nil {
		steps = append(steps, func() error { return writeState(o.state, r) })
	}
	steps = append(steps, o.con.guard.Verify)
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
