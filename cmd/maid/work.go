package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/bundle"
	"example.com/maid/internal/tool/gotool"
	"example.com/maid/internal/tool/translation"
)

// workFlags name what web and ship hand to readers.
type workFlags struct {
	Source string `arg:"" help:"A scene script, or the folder of a Go program."`
	Title  string `help:"What to call it (default: the story's title, or the source's name)."`
	Module string `env:"MAID_MODULE" placeholder:"DIR" help:"A clone of maid, for a scene (default: here)."`

	bundleFlags `group:"Scene"`
}

type bundleFlags struct {
	With        []string `sep:"none" placeholder:"PATH" help:"One more file or folder. May be repeated."`
	Translation []string `sep:"none" placeholder:"FILE" help:"A PO or CSV file, as a language to offer. May be repeated."`
	sceneFlags
}

// work is a scene or a Go program, on its way to readers.
type work struct {
	title   string
	scene   *bundle.Bundle // nil for a Go program
	folder  string         // of the program, or for a scene of maid's source
	shipped bool
}

func (f workFlags) open(ctx context.Context, con *console, shipped bool) (work, error) {
	if f.Choose != nil {
		return work{}, usagef("--choose is not for this command, since the reader chooses")
	}
	path, err := filepath.Abs(f.Source)
	if err != nil {
		return work{}, err
	}
	info, err := os.Stat(f.Source)
	if err != nil {
		return work{}, err
	}
	name := filepath.Base(path)
	if shipped && !info.IsDir() {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	switch isProgram := info.IsDir() || filepath.Ext(path) == ".go"; {
	case source.IsGame(f.Source):
		return work{}, fmt.Errorf("%s is a game: expected a scene script or a Go program", f.Source)
	case isProgram && !reflect.ValueOf(f.bundleFlags).IsZero():
		return work{}, usagef("%s is a Go program, which sets up its own engine and embeds its own files", f.Source)
	case isProgram:
		return work{title: cmp.Or(f.Title, name), folder: path, shipped: shipped}, nil
	}
	plan, err := f.plan(ctx, con, name, shipped)
	if err != nil {
		return work{}, err
	}
	scene, err := bundle.New(ctx, plan)
	if err != nil {
		return work{}, err
	}
	files := slices.Concat(plan.Needs.Files, plan.Fonts, f.Translation)
	for _, file := range files {
		con.guard.Reads(file)
	}
	return work{plan.Title, scene, cmp.Or(f.Module, "."), shipped}, con.printf("%s\n", strings.Join(files, "\n"))
}

// plan says what goes with a scene. A page to try out may lack files that the trial does not open,
// but what is shipped may not.
func (f workFlags) plan(ctx context.Context, con *console, name string, shipped bool) (p bundle.Plan, err error) {
	src, err := sourceFlags{Source: f.Source}.open(con)
	if err != nil {
		return p, err
	}
	p = bundle.Plan{Title: cmp.Or(f.Title, src.Entry().Title.Name, name), Script: f.Source, Fonts: f.Font}
	if p.Translations, err = f.readTranslations(con, src); err != nil {
		return p, err
	}
	if p.Config, err = (engineFlags{sceneFlags: f.sceneFlags}).config(con); err != nil {
		return p, err
	}
	if p.Needs, err = bundle.FindNeeds(ctx, src, p.Config, f.With...); err != nil {
		return p, err
	}
	if shipped && p.Needs.Missing != nil {
		return p, errors.Join(p.Needs.Missing...)
	}
	if entry := src.Entry(); shipped && entry.IsStory && entry.Title.ID == "" {
		con.warn("the story has no line such as story \"Title\", so it has no title screen, and its readers' saves " +
			"will not follow it to another folder or address")
	}
	for _, doubt := range slices.Concat(p.Needs.Missing, p.Needs.Doubts) {
		con.warn(doubt.Error())
	}
	return p, nil
}

// readTranslations also tries the files, while an error can still point at the translator's own lines.
func (f bundleFlags) readTranslations(con *console, src *source.Source) (files []*translation.File, err error) {
	for _, path := range f.Translation {
		file, err := translation.Read(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	_, err = translation.Offer(src, con.warn, files...)
	return files, err
}

// tool returns the Go tool for the work's program.
func (w work) tool(ctx context.Context) (tool gotool.Tool, err error) {
	if w.scene == nil {
		tool, err = gotool.ForProgram(w.folder)
	} else if tool, err = gotool.ForViewer(ctx, w.folder); errors.Is(err, gotool.ErrNoModule) {
		err = fmt.Errorf("%w\nRun this in a clone of maid, or name one with --module", err)
	}
	tool.Shipped = w.shipped
	return tool, err
}
