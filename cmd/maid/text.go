package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/translation"
)

type textCmd struct {
	Export textExportCmd `cmd:"" help:"Write the translatable strings as PO or CSV."`
	Import textImportCmd `cmd:"" help:"Write each script that a translation changes."`
	Check  textCheckCmd  `cmd:"" help:"List what will go wrong on screen."`
	Show   textShowCmd   `cmd:"" help:"Draw the page of one entry or listing line."`
	Proof  textProofCmd  `cmd:"" help:"Write an HTML page with a script's pages, before and after."`
}

// textSource names the scripts of a text command, which comes first among its arguments.
type textSource struct {
	Source string `arg:"" help:"A game, a folder of scripts, or one script."`
	gameFlags
}

// wrapFlag asks for a translation to be broken into lines and pages.
type wrapFlag struct {
	Wrap bool `help:"Break translations between words to fit their windows, going on to new pages."`
}

// open reads the scripts whose names match a pattern, or all of them without one.
func (f textSource) open(
	ctx context.Context, con *console, run runner.Config, wrap bool, patterns ...string,
) (*translation.Project, error) {
	playback.CollectOften() // most of the heap is scripts, which are as quick to scan as pixels
	// A scene's windows come from its game's start-up, so that runs wherever there is one.
	flags := f.gameFlags
	flags.Boot = flags.Boot || flags.Game != "" || source.IsGame(f.Source)
	found, err := flags.findScripts(con, f.Source)
	if errors.Is(err, source.ErrNoStartUp) && !f.Boot {
		found, err = f.findScripts(con, f.Source)
	}
	if err != nil {
		return nil, err
	}
	faults := found.Follow(ctx)
	for _, fault := range faults {
		con.warn(fmt.Sprintf("leaving out a called script: %v", fault))
	}
	scripts := found.Scripts
	if len(patterns) > 0 {
		scripts, err = found.Select(patterns)
	}
	if err != nil {
		return nil, err
	}
	if err := source.RefuseNamesakes(scripts); err != nil {
		return nil, err
	}
	return translation.Open(ctx, scripts, translation.Config{
		Run: run, Wrap: wrap,
		Partial: faults != nil || len(scripts) < len(found.Scripts) || !found.IsGame && !isFolder(f.Source),
		Progress: func(label string, total int) (step, stop func()) {
			bar := con.progress(label, total)
			return bar.step, bar.close
		},
	})
}

func newTranslation(path string) (*translation.File, error) {
	file, err := translation.NewFile(path)
	if err != nil {
		return nil, usageError{err}
	}
	return file, nil
}

func loadTranslation(path string) (*translation.File, error) {
	file, err := translation.Read(path)
	if errors.Is(err, translation.ErrEnding) {
		return nil, usageError{err}
	}
	return file, err
}

// translate opens scripts as open does, and applies the translation at a path.
func (f textSource) translate(
	ctx context.Context, con *console, run runner.Config, path string, wrap bool, patterns ...string,
) (*translation.Patch, error) {
	file, err := loadTranslation(path)
	if err != nil {
		return nil, err
	}
	project, err := f.open(ctx, con, run, wrap, patterns...)
	if err != nil {
		return nil, err
	}
	return project.Translate(ctx, file)
}

// translationFlags lay translations over a run.
type translationFlags struct {
	Translation []string `group:"Games" placeholder:"FILE" sep:"none" help:"Show the text of this PO or CSV file."`
	wrapFlag    `group:"Games"`
}

// checkOne refuses a second translation, for a command that has no reader to choose.
func (f translationFlags) checkOne() error {
	if len(f.Translation) > 1 {
		return usagef("--translation is given %d times: expected one, as no reader chooses", len(f.Translation))
	}
	return nil
}

// apply returns a source as the first translation leaves it, if there is one, with the others on offer.
func (f translationFlags) apply(
	ctx context.Context, con *console, flags sourceFlags, src *source.Source, run runner.Config,
) (*source.Source, error) {
	switch {
	case len(f.Translation) == 0 && f.Wrap:
		return nil, usagef("--wrap needs --translation")
	case len(f.Translation) == 0:
		return src, nil
	case flags.isDemo():
		return nil, usagef("--translation needs a source on the disk")
	}
	sources, err := f.offer(ctx, con, flags, src, run)
	if err != nil {
		return nil, err
	}
	return sources[1], nil
}

// offer returns a source as it is written, and then in each translation.
func (f translationFlags) offer(
	ctx context.Context, con *console, flags sourceFlags, src *source.Source, run runner.Config,
) (_ []*source.Source, err error) {
	files := make([]*translation.File, len(f.Translation))
	for i, path := range f.Translation {
		if files[i], err = loadTranslation(path); err != nil {
			return nil, err
		}
	}
	if src.Kind() == source.Scene && !f.Wrap {
		return translation.Offer(src, con.warn, files...)
	}
	// The source has given its warnings already.
	quiet := newConsole(io.Discard, io.Discard)
	quiet.guard = con.guard
	project, err := textSource{cmp.Or(flags.Source, flags.Game), flags.gameFlags}.open(ctx, quiet, run, f.Wrap)
	if err != nil {
		return nil, err
	}
	return project.Offer(ctx, src, con.warn, files...)
}
