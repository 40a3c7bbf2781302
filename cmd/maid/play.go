package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/host/display"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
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
	runFlags
}

func (playCmd) Help() string {
	return `A click or Enter turns the page, and holding Backspace fast-forwards. F1 shows frame times and the
objects under the pointer, F5 pauses, F6 steps, F7 and F8 change the pace, F11 fills the screen
and F12 saves a screenshot. Holding F9 rewinds, Shift+F6 steps back, and Shift+wheel rolls back a page.
In a story, F2 saves, F3 loads, F4 shows the history, Tab switches Skip and A switches Auto.
With several translations, a story starts in the first, and its settings offer the others.

Examples:

	maid play
	maid play scene.maid --watch
	maid play story.maid --translation de.po --translation fr.po
	maid play SC0010 --game game --boot --translation en.po --wrap --watch
	maid play game --overlay patch --record-input walk.txt`
}

func (c playCmd) Run(ctx context.Context, con *console) error {
	if err := c.checkOutputs(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	config, o, err := c.settings(con)
	if err != nil {
		return err
	}
	src, err := c.openTranslated(ctx, con, config)
	if canBeMended := c.Watch && errors.As(err, new(*program.Error)); err != nil && !canBeMended {
		return err
	}
	r, err := start(ctx, src, config, o)
	if err != nil {
		return err
	}
	note := func(message string) { con.notef("%s", message) }
	driver := playback.New(r, playback.Config{Guard: con.guard, Note: note, LookAhead: true})
	title := c.Source
	if src != nil {
		title = cmp.Or(r.StoryTitle(), src.Title())
	}
	if c.Watch {
		err = driver.Watch(ctx, c.watched(ctx, con, config), src)
	}
	if err == nil {
		err = c.show(ctx, con, driver, title)
	}
	return errors.Join(err, driver.Runner().Close())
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

// settings returns all that the flags say of the run.
func (c playCmd) settings(con *console) (runner.Config, runner.Options, error) {
	o := runner.Options{
		Attended: true, Keep: runner.Keep{Profile: c.Profile, Saves: c.Saves, InGame: c.Game != ""},
		Outputs: c.outputs(con), Guard: con.guard, From: int(c.From), Frames: int(c.Frames),
	}
	if !c.isDemo() {
		o.Keep.Owner = runner.OwnerAt(cmp.Or(c.Game, c.Source))
	}
	o.Outputs.Input = c.RecordInput
	o.Outputs.NeedsCopies = func(profile, saves string) {
		const advice = "the game may read its %s: to replay this input, pass %s a copy of %s as it is now"
		if profile != "" {
			con.warn(fmt.Sprintf(advice, "profile", "--profile", profile))
		}
		if saves != "" {
			con.warn(fmt.Sprintf(advice, "saves and settings", "--saves", saves))
		}
	}
	config, err := c.config(con)
	if err == nil {
		err = c.readReplay(con, &o, &config)
	}
	if err == nil {
		err = o.ReadState(c.LoadState, &config)
	}
	return config, o, err
}

func (c playCmd) openTranslated(ctx context.Context, con *console, config runner.Config) (*source.Source, error) {
	src, err := c.open(con)
	if err != nil {
		return nil, err
	}
	return c.apply(ctx, con, c.sourceFlags, src, config)
}

func (c playCmd) watched(ctx context.Context, con *console, config runner.Config) playback.Watched {
	paths := slices.Concat([]string{cmp.Or(c.Source, c.Game), c.Charmap}, c.Translation, c.Font)
	return playback.Watched{
		Paths: slices.DeleteFunc(paths, func(path string) bool { return path == "" }),
		Open: func() (src *source.Source, fonts text.Fonts, err error) {
			config := config
			if config.Script.Fonts, err = text.LoadFonts(c.Font...); err == nil {
				src, err = c.openTranslated(ctx, con, config)
			}
			return src, config.Script.Fonts, err
		},
	}
}

// show runs the window to its end, and completes the outputs.
func (c playCmd) show(ctx context.Context, con *console, driver *playback.Driver, title string) error {
	saveInput := sync.OnceValue(func() error { return driver.Runner().CommitInput() })
	// An interrupt in a long tick ends the process before the window closes.
	cancelRescue := context.AfterFunc(ctx, func() {
		time.Sleep(time.Second / 2)
		_ = saveInput()
	})
	defer cancelRescue()

	playback.CollectOften()
	err := display.Show(ctx, driver, display.Options{
		Title: program.Printable(title) + " - maid", FullScreen: c.FullScreen, Warn: con.warn,
	})
	if errors.Is(err, display.ErrNoDisplay) {
		return fmt.Errorf("%w\n\"maid run\" needs none: try \"maid run --shot frame.png\"", err)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = driver.Runner().Commit()
	}
	return errors.Join(err, saveInput())
}
