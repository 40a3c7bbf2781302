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

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/web"
)

type webCmd struct {
	Source string   `arg:"" help:"A scene script, or the folder of a Go program."`
	Out    string   `short:"o" required:"" placeholder:"DIR" help:"The folder to write."`
	Title  string   `help:"The page's title (default: the story's, or the source's name)."`
	Module string   `env:"MAID_MODULE" placeholder:"DIR" help:"A clone of maid, for a scene (default: here)."`
	With   []string `group:"Scene" sep:"none" placeholder:"PATH" help:"One more file or folder. May be repeated."`

	sceneFlags `group:"Scene"`
}

func (webCmd) Help() string {
	return `Needs Go. A scene's page also needs maid's source, and gets the files that the script names or
that a trial run opens. They are listed, since anyone who has the page can read them.

Pages are several times faster with Go 1.27, which is fetched once unless GOTOOLCHAIN forbids it.

Examples:

	maid web ./mygame -o site
	maid web story.maid -o site --module ~/src/maid --title "The lake"
	maid web story.maid -o site --with faces --font NotoSans.ttf`
}

func (c webCmd) Run(ctx context.Context, con *console) error {
	switch {
	case !isFileName(c.Out):
		return usagef("--out needs the name of a folder")
	case c.Choose != nil:
		return usagef("--choose is not for a page, where the player chooses")
	}
	site, err := c.build(ctx, con)
	if errors.Is(err, web.ErrNoModule) {
		return fmt.Errorf("%w\nRun this in a clone of maid, or name one with --module", err)
	} else if err != nil {
		return err
	}
	var files []outfile.Content
	for _, file := range site {
		files = append(files, outfile.Bytes(filepath.Join(c.Out, file.Name), file.Data))
	}
	return writeAll(ctx, con, files)
}

func (c webCmd) build(ctx context.Context, con *console) ([]web.File, error) {
	path, err := filepath.Abs(c.Source)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(c.Source)
	if err != nil {
		return nil, err
	}
	builder := web.Builder{Title: cmp.Or(c.Title, filepath.Base(path)), Warn: con.warn}
	builder.Tell = func(message string) { con.notef("%s", message) }
	isProgram := info.IsDir() || filepath.Ext(path) == ".go"
	switch {
	case source.IsGame(c.Source):
		return nil, fmt.Errorf("%s is a game, but a page takes a scene script or a Go program", c.Source)
	case !isProgram:
		src, err := sourceFlags{Source: c.Source}.open(con)
		if err != nil {
			return nil, err
		}
		builder.Title = cmp.Or(c.Title, src.Entry().Title.Name, builder.Title)
		packed, err := c.packScene(ctx, con, src)
		if err != nil {
			return nil, err
		}
		return builder.ForScene(ctx, packed, cmp.Or(c.Module, "."))
	case c.hasSceneFlags():
		return nil, usagef("%s is a Go program, which sets up its own engine and embeds its own files", c.Source)
	}
	return builder.ForProgram(ctx, path)
}

func (c webCmd) hasSceneFlags() bool {
	return c.With != nil || !reflect.ValueOf(c.sceneFlags).IsZero()
}

// packScene returns the scene's bundle, and lists its files.
func (c webCmd) packScene(ctx context.Context, con *console, src *source.Source) ([]byte, error) {
	config, err := engineFlags{sceneFlags: c.sceneFlags}.config(con)
	if err != nil {
		return nil, err
	}
	files, err := web.Needs(ctx, src, config, con.warn)
	if err != nil {
		return nil, err
	}
	for _, path := range c.With {
		more, err := web.VisibleFiles(path)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	slices.Sort(files)
	files = slices.Compact(files)
	for _, file := range files {
		con.guard.Reads(file)
	}
	packed, err := web.Bundle{Script: c.Source, Files: files, Fonts: c.Font, Config: config}.Pack(ctx)
	if err != nil {
		return nil, err
	}
	return packed, con.printf("%s\n", strings.Join(append(files, c.Font...), "\n"))
}
