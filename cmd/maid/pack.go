package main

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/winpath"
)

type packCmd struct {
	Dir     string     `arg:"" help:"A folder of files."`
	Out     string     `short:"o" required:"" placeholder:"GAME" help:"The game folder to make."`
	IDs     string     `name:"ids" placeholder:"FILE" help:"Resource ids and names, one a line, as ls prints them."`
	Title   string     `help:"The game's title."`
	Size    canvasSize `placeholder:"WxH" help:"The game's canvas (default: 640x480)."`
	Setting []string   `sep:"none" placeholder:"KEY=VALUE" help:"A setting of the catalog. May be repeated."`
}

func (packCmd) Help() string {
	return `SYSTEM4.BIN gets id 0, with which a game starts, and the other files follow in order of name.
With --ids, the ids that are left out are placeholders, and the files that are left out come last.
An id with a top byte puts its file in that append pack.

Examples:

	maid pack files -o game --size 800x600
	maid ls old > ids.txt; maid extract old -o files; maid pack files -o new --ids ids.txt`
}

func (c packCmd) Run(ctx context.Context, con *console) error {
	switch {
	case !isFileName(c.Out):
		return usagef("--out needs the name of a folder")
	case game.HasCatalog(winpath.OnDisk(c.Dir)):
		return fmt.Errorf("%s is a game already; \"maid extract\" takes its files out", c.Dir)
	case game.HasCatalog(winpath.OnDisk(c.Out)):
		return usagef("%s holds a game, whose catalog is never replaced: name a new folder", c.Out)
	}
	blueprint, err := c.blueprint(con)
	if err != nil {
		return err
	}
	parts, err := blueprint.Parts()
	if err != nil {
		return err
	}
	files := make([]outfile.Content, len(parts))
	for i, part := range parts {
		files[i] = outfile.Content{Path: filepath.Join(c.Out, part.Name), Write: part.Write}
	}
	return writeAll(ctx, con, files)
}

func (c packCmd) blueprint(con *console) (b game.Blueprint, err error) {
	b.Title = c.Title
	if size := image.Point(c.Size); size != (image.Point{}) {
		b.Settings = []game.Setting{
			{Key: "SCREENX", Value: strconv.Itoa(size.X)}, {Key: "SCREENY", Value: strconv.Itoa(size.Y)},
		}
	}
	for _, setting := range c.Setting {
		key, value, ok := strings.Cut(setting, "=")
		if !ok || key == "" {
			return b, usagef("--setting: expected KEY=VALUE, but got %q", setting)
		}
		b.Settings = append(b.Settings, game.Setting{Key: key, Value: value})
	}
	var listed map[game.ID]string
	if c.IDs != "" {
		if listed, err = game.ReadIDs(winpath.OnDisk(c.IDs)); err != nil {
			return b, err
		}
	}
	b.Files, err = game.Number(winpath.OnDisk(c.Dir), listed, con.warn)
	return b, err
}
