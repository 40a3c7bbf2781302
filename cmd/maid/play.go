package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/maid/internal/host/display"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/input"
)

type playCmd struct {
	sourceFlags
	Watch       bool   `help:"Reload when the script or one of its files is saved, and come back to the same moment."`
	FullScreen  bool   `name:"fullscreen" help:"Start on the whole screen."`
	Frames      count  `placeholder:"N" help:"Close the window after N frames."`
	RecordInput string `group:"Output" placeholder:"FILE" help:"Write the player's input, for --input to replay."`
	Profile     string `group:"Games" placeholder:"FILE" help:"The profile to keep (default: the source's own)."`
	Saves       string `group:"Games" placeholder:"DIR" help:"The folder of saves (default: the source's own)."`
	translationFlags
	outputFlags
	replayFlags
	startFlags
	engineFlags
}

func (playCmd) Help() string {
	return `A click or Enter turns the page, and holding Backspace fast-forwards. F1 shows frame times and the
objects under the pointer, F5 pauses, F6 steps, F7 and F8 change the pace, F11 fills the screen
and F12 saves a screenshot. Holding F9 rewinds, Shift+F6 steps back, and Shift+wheel rolls back a page.
In a story, F2 saves, F3 loads, F4 shows the history, Tab switches Skip and A switches Auto.

Examples:

	maid play
	maid play scene.maid --watch
	maid play SC0010 --game game --boot --translation en.po --wrap --watch
	maid play game --overlay patch --record-input walk.txt`
}

func (c playCmd) Run(ctx context.Context, con *console) error {
	if err := c.checkOutputs(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := session{playCmd: c, con: con, out: outputs{con: con, flags: c.outputFlags}}
	defer s.out.discard()
	err := s.prepare(ctx)
	if err == nil {
		err = s.show(ctx)
	}
	return errors.Join(err, s.kept.close())
}

func (c playCmd) checkOutputs() error {
	streams := cmp.Or(c.Record, c.RecordAudio, c.Transcript, c.ShotPages, c.ShotSequence) != ""
	switch {
	case c.Watch && c.isDemo():
		return usagef("--watch needs a source on the disk")
	case c.Watch && streams:
		return usagef("--watch starts the run anew, so it cannot write one run's frames, text or sound")
	case c.Watch && c.LoadState != "":
		return usagef("--watch starts the run anew, so it cannot go on from a snapshot: try --from")
	case c.RecordInput == standardOutput:
		return usagef("--record-input needs a file")
	}
	return c.check()
}

// session is one use of the window.
type session struct {
	playCmd
	con *console

	out    outputs
	kept   keptFiles
	config runner.Config
	driver *playback.Driver
	title  string
}

func (s *session) prepare(ctx context.Context) (err error) {
	if s.config, err = s.engineFlags.config(s.con); err != nil {
		return err
	}
	settings := playback.Config{
		Frames: int(s.Frames), OnFrame: s.out.add, Guard: s.con.guard,
		Note: func(message string) { s.con.notef("%s", message) },
	}
	if s.Input != "" {
		if settings.Replay, err = s.replay(s.con, &s.config); err != nil {
			return err
		}
	}
	state, err := s.loadState(&s.config)
	if err != nil {
		return err
	}
	src, err := s.openTranslated(ctx, s.config)
	canBeMended := s.Watch && errors.As(err, new(*program.Error))
	if err != nil && !canBeMended {
		return err
	}
	if err := s.openFiles(src); err != nil {
		return err
	}
	r, err := s.start(src, s.config)
	if err != nil {
		return err
	}
	replay := cmp.Or(settings.Replay, new(input.Recording))
	if err := s.reach(ctx, r, start{state: state, replay: replay, length: int(s.Frames)}); err != nil {
		return err
	}
	if s.kept.saves != nil {
		settings.SlotsIn = s.kept.saves.Dir()
	}
	s.driver = playback.New(r, settings)
	s.title = s.Source
	if src != nil {
		s.title = src.Title()
	}
	if err := s.out.start(ctx, r); err != nil || !s.Watch {
		return err
	}
	paths := append([]string{cmp.Or(s.Source, s.Game), s.Translation, s.Charmap}, s.Font...)
	return s.driver.Watch(ctx, playback.Reloader{
		Paths: slices.DeleteFunc(paths, func(path string) bool { return path == "" }),
		Open:  func() (playback.Scene, error) { return s.reopen(ctx) },
	}, src)
}

func (s *session) openTranslated(ctx context.Context, config runner.Config) (*source.Source, error) {
	src, err := s.open(s.con)
	if err != nil {
		return nil, err
	}
	return s.apply(ctx, s.con, s.sourceFlags, src, config)
}

// openFiles starts what the run will write: better to fail now than after an hour of play.
func (s *session) openFiles(src *source.Source) error {
	if err := s.out.prepare(&s.config.Script); err != nil {
		return err
	}
	if s.RecordInput != "" {
		trial, err := s.con.guard.Create(s.RecordInput)
		if err != nil {
			return err
		}
		trial.Discard()
	}
	if err := s.kept.openNamed(s.con, src, s.Profile, s.Saves); err != nil {
		return err
	}
	s.kept.openOwn(s.con, s.sourceFlags, src)
	s.kept.lend(&s.config.Script)
	if s.RecordInput != "" {
		s.kept.warnOfReplay(s.con)
	}
	return nil
}

// reopen reads the source, its translation and the fonts anew.
func (s *session) reopen(ctx context.Context) (playback.Scene, error) {
	fresh, err := s.engineFlags.config(s.con)
	if err != nil {
		return playback.Scene{}, err
	}
	config := s.config
	config.Script.Fonts = fresh.Script.Fonts
	src, err := s.openTranslated(ctx, config)
	start := func() (*runner.Runner, error) { return s.start(src, config) }
	return playback.Scene{Source: src, Start: start}, err
}

// start begins a run of a source, or of nothing.
func (s *session) start(src *source.Source, config runner.Config) (*runner.Runner, error) {
	r, err := runner.New(src, config)
	if err == nil {
		r.Attend()
	}
	return r, err
}

// show runs the window to its end, and completes the outputs.
func (s *session) show(ctx context.Context) error {
	saveInput := sync.OnceValue(s.saveInput)
	// An interrupt in a long tick ends the process before the window closes.
	cancelRescue := context.AfterFunc(ctx, func() {
		time.Sleep(time.Second / 2)
		_ = saveInput()
	})
	defer cancelRescue()

	err := display.Show(ctx, s.driver, display.Options{
		Title: program.Printable(s.title) + " - maid", FullScreen: s.FullScreen, Warn: s.con.warn,
	})
	if errors.Is(err, display.ErrNoDisplay) {
		return fmt.Errorf("%w\n\"maid run\" needs none: try \"maid run --shot frame.png\"", err)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = s.out.commit(s.driver.Runner())
	}
	return errors.Join(err, saveInput())
}

// saveInput is for a run that has failed too, which the recording can reproduce.
func (s *session) saveInput() error {
	if s.RecordInput == "" {
		return nil
	}
	return s.con.guard.Write(s.RecordInput, s.driver.Recording().Write)
}
