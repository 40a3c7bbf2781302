package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/host/display"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/profile"
)

type playCmd struct {
	sourceFlags
	Watch       bool   `help:"Reload when the script or one of its files is saved, and come back to the same moment."`
	FullScreen  bool   `name:"fullscreen" help:"Start on the whole screen."`
	Frames      count  `placeholder:"N" help:"Close the window after N frames."`
	RecordInput string `group:"Output" placeholder:"FILE" help:"Write the player's input, for --input to replay."`
	Profile     string `group:"Games" placeholder:"FILE" help:"The profile to load and save (default: one for this source, in the user's configuration folder)."`
	outputFlags
	replayFlags
	engineFlags
}

func (playCmd) Help() string {
	return `A click or Enter turns the page, and holding Backspace fast-forwards. F1 shows frame times and the
objects under the pointer, F5 pauses, F6 steps, F7 and F8 change the pace, F11 fills the screen
and F12 saves a screenshot.

Examples:

	maid play
	maid play scene.maid --watch
	maid play game --overlay patch --record-input walk.txt`
}

func (c playCmd) Run(ctx context.Context, con *console) error {
	s := session{playCmd: c, con: con, out: outputs{con: con, flags: c.outputFlags}}
	defer s.out.discard()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	p, title, err := s.prepare(ctx)
	if err != nil {
		return err
	}
	saveInput := sync.OnceValue(func() error {
		if c.RecordInput == "" {
			return nil
		}
		return con.guard.Write(c.RecordInput, func(w io.Writer) error { return p.Recording().Write(w) })
	})
	// An interrupt in a long tick ends the process before the window closes.
	rescue := context.AfterFunc(ctx, func() { time.AfterFunc(time.Second/2, func() { _ = saveInput() }) })
	defer rescue()

	err = display.Show(ctx, p, display.Options{Title: title, FullScreen: c.FullScreen, Warn: con.warn})
	if errors.Is(err, display.ErrNoDisplay) {
		return fmt.Errorf("%w\n\"maid run\" needs none: try \"maid run --shot frame.png\"", err)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = s.out.commit(p.Runner())
	}
	return errors.Join(err, saveInput(), s.saveProfile(p.Runner()))
}

// session is one use of the window.
type session struct {
	playCmd
	con    *console
	out    outputs
	engine runner.Config
	// profilePath is empty if the profile is not to be saved.
	profilePath string
}

func (s *session) prepare(ctx context.Context) (p *playback.Driver, title string, err error) {
	if s.engine, err = s.config(s.con); err != nil {
		return nil, "", err
	}
	if err := s.checkOutputs(); err != nil {
		return nil, "", err
	}
	settings := playback.Config{Frames: int(s.Frames), OnFrame: s.out.add, Guard: s.con.guard, Note: func(message string) { s.con.notef("%s", message) }}
	if s.Input != "" {
		if settings.Replay, err = s.replay(s.con, &s.engine); err != nil {
			return nil, "", err
		}
	}
	// A script with a mistake can be mended under --watch.
	src, err := s.openSource()
	if err != nil && (!s.Watch || !errors.As(err, new(*program.Error))) {
		return nil, "", err
	}
	if err := cmp.Or(s.findProfile(), s.out.prepare(&s.engine.Script)); err != nil {
		return nil, "", err
	}
	r, err := s.start(src)
	if err != nil {
		return nil, "", err
	}
	if p, title = playback.New(r, settings), s.Source; src != nil {
		title = src.Title()
	}
	if err = s.out.start(ctx, r); err == nil && s.Watch {
		scene := playback.Scene{Paths: []string{cmp.Or(s.Source, s.Game)}, Open: s.openSource, Start: s.start}
		err = p.Watch(ctx, scene, src)
	}
	return p, program.Printable(title) + " - maid", err
}

func (s *session) checkOutputs() error {
	streams := []string{s.Record, s.RecordAudio, s.Transcript, s.ShotPages, s.ShotSequence}
	switch {
	case s.Watch && s.isDemo():
		return usagef("--watch needs a source on the disk")
	case s.Watch && slices.ContainsFunc(streams, func(name string) bool { return name != "" }):
		return usagef("--watch starts the run anew, so it cannot write one run's frames, text or sound")
	case s.RecordInput == standardOutput:
		return usagef("--record-input needs a file")
	}
	return s.check()
}

func (s *session) openSource() (*source.Source, error) {
	src, err := s.open(s.con)
	if err == nil && s.RecordInput != "" {
		// Better to fail now than after an hour of play.
		var trial *outfile.File
		if trial, err = s.con.guard.Create(s.RecordInput); err == nil {
			trial.Discard()
		}
	}
	return src, err
}

// findProfile decides where the profile is. A damaged one is left as it is.
func (s *session) findProfile() (err error) {
	if s.profilePath = s.Profile; s.Profile == "" {
		s.profilePath, err = profile.DefaultPath(cmp.Or(s.Game, s.Source))
	}
	var stored *profile.Profile
	if err == nil {
		stored, err = profile.Load(s.profilePath)
	}
	switch {
	case err != nil && s.Profile != "":
		return err
	case err != nil:
		s.con.warn(fmt.Sprintf("%v; playing with an empty profile, which is not saved", err))
		s.profilePath = ""
	case s.RecordInput != "" && stored.HasValues():
		s.con.warn(fmt.Sprintf("the game may read its profile: to replay this input, pass --profile a copy of %s as it is now", s.profilePath))
	}
	return nil
}

// start begins a run of a source, or of nothing.
func (s *session) start(src *source.Source) (r *runner.Runner, err error) {
	config := s.engine
	if config.Script.Profile = profile.New(); s.profilePath != "" {
		if config.Script.Profile, err = profile.Load(s.profilePath); err != nil {
			return nil, err
		}
	}
	if r, err = runner.New(src, config); err == nil {
		r.Attend()
	}
	return r, err
}

func (s *session) saveProfile(r *runner.Runner) error {
	if s.profilePath == "" || s.isDemo() && s.Profile == "" { // the demo keeps nothing
		return nil
	}
	return r.Profile().Save(s.con.guard, s.profilePath)
}
