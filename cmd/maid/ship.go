package main

import (
	"context"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/tool/ship"
)

type shipCmd struct {
	For  ship.System `required:"" enum:"windows,linux,macos,web" placeholder:"SYSTEM" help:"One of ${enum}."`
	Arch *string     `enum:"amd64,arm64" placeholder:"NAME" help:"The readers' processor, one of ${enum}."`
	Out  string      `short:"o" required:"" placeholder:"FILE" help:"The ZIP archive to write."`
	workFlags
}

func (shipCmd) Help() string {
	return `The archive holds all that a reader needs: a program with its files, or a web page. A story gets
the files that it names or that a trial run opens, which are listed, and is refused if one is missing.

A story for the system and the processor that maid runs on needs nothing else. All else needs Go, and
a story then also needs maid's source.

Examples:

	maid ship story.maid --for windows -o lantern-windows.zip
	maid ship story.maid --for web -o lantern-web.zip --translation de.po --module ~/src/maid
	maid ship ./mygame --for macos --arch amd64 -o mygame-intel.zip`
}

func (c shipCmd) Run(ctx context.Context, con *console) error {
	switch {
	case !isFileName(c.Out):
		return usagef("--out needs the name of a file")
	case c.For == ship.Web && c.Arch != nil:
		return usagef("--arch is not for a page, which runs on any processor")
	}
	if err := con.guard.Check(c.Out); err != nil {
		return err
	}
	w, err := c.open(ctx, con, true)
	if err != nil {
		return err
	}
	archive, err := c.archive(ctx, con, w)
	if err != nil {
		return err
	}
	return writeAll(ctx, con, []outfile.Content{{Path: c.Out, Write: archive.Write}})
}

func (c shipCmd) archive(ctx context.Context, con *console, w work) (*ship.Archive, error) {
	if c.For == ship.Web {
		site, err := w.site(ctx, con)
		return ship.ForSite(site), err
	}
	program, err := c.program(ctx, con, w)
	if err != nil {
		return nil, err
	}
	return ship.ForDesktop(c.For, w.title, program, w.scene)
}

func (c shipCmd) program(ctx context.Context, con *console, w work) ([]byte, error) {
	target := ship.Target{System: c.For}
	if c.Arch != nil {
		target.Processor = *c.Arch
	}
	if w.scene != nil && target.IsOwn() {
		return ship.OwnProgram(con.warn)
	}
	tool, err := w.tool(ctx)
	if err != nil {
		return nil, err
	}
	return target.Build(ctx, tool)
}
