package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/winpath"
)

type convertCmd struct {
	In     string `arg:"" help:"A PNG, JPEG, GIF, WebP, BMP or AGF image, whatever its name."`
	Out    string `arg:"" help:"The file to write. Its ending gives the format."`
	Format string `placeholder:"agf|bmp|png" help:"The format to write, whatever the ending."`
}

func (convertCmd) Help() string {
	return `Every pixel keeps its colour and its alpha.

Examples:

	maid convert BG001.AGF room.png
	maid convert room.png patch/BG001.AGF`
}

func (c convertCmd) Run(con *console) error {
	format := picture.Named(cmp.Or(c.Format, filepath.Ext(c.Out)))
	switch {
	case format == nil && c.Format != "":
		return usagef("--format: expected agf, bmp or png, but got %q", c.Format)
	case format == nil:
		const advice = "end the name in .agf, .bmp or .png, or give --format"
		return usagef("cannot tell a format to write from %q: %s", c.Out, advice)
	}
	data, err := winpath.OnDisk(c.In).Read(picture.MaxFileSize)
	if err != nil {
		return err
	}
	img, err := picture.DecodeAndWarn(data, func(warning string) { con.warn(c.In + ": " + warning) })
	if err != nil {
		return fmt.Errorf("%s: %w", c.In, err)
	}
	encode := func(w io.Writer) error { return format.Encode(w, img) }
	if c.Out == standardOutput {
		return encode(con.stdout)
	}
	return con.guard.Write(c.Out, encode)
}
