package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"iter"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/program"
)

type inspectCmd struct {
	sourceFlags
	Frame index  `placeholder:"N" help:"The frame to look at, from 0 (default: 0)."`
	At    *pixel `placeholder:"X,Y" help:"List only the objects that touch this pixel, with its value after each."`
	JSON  bool   `help:"Print one JSON object instead of a table."`
	replayFlags
	runFlags
}

func (inspectCmd) Help() string {
	return `Objects are listed from back to front, each with the line that bound it.

Examples:

	maid inspect --frame 120
	maid inspect scene.maid --frame 30 --at 400,300
	maid inspect scene.maid --frame 0 --json`
}

func (c inspectCmd) Run(ctx context.Context, con *console) error {
	r, err := c.runToFrame(ctx, con)
	if err != nil {
		return err
	}
	objects := r.Objects()
	if c.At != nil {
		objects = r.ObjectsAt(image.Point(*c.At))
	}
	if c.JSON {
		return c.printJSON(con, objects)
	}
	rows := []string{runner.ObjectHeading(c.At != nil)}
	for o := range objects {
		rows = append(rows, o.Row())
	}
	count := program.Plural(len(rows)-1, "object")
	if err := con.printf("frame %d: %s\n", c.Frame, count); err != nil || len(rows) == 1 {
		return err
	}
	return con.printTable(rows)
}

func (c inspectCmd) runToFrame(ctx context.Context, con *console) (*runner.Runner, error) {
	config, err := c.config(con)
	if err != nil {
		return nil, err
	}
	src, err := c.open(con)
	if err != nil {
		return nil, err
	}
	var o runner.Options
	if err := c.readReplay(con, &o, &config); err != nil {
		return nil, err
	}
	r, err := runner.Start(ctx, src, config, o)
	if err != nil {
		return nil, err
	}
	if canvas := r.Frame().Rect; c.At != nil && !image.Point(*c.At).In(canvas) {
		return nil, usagef("--at: %d,%d is outside the canvas of %dx%d", c.At.X, c.At.Y, canvas.Dx(), canvas.Dy())
	}
	bar := con.progress("frames", int(c.Frame)+1)
	defer bar.close()
	for err == nil && r.Ticks() <= int(c.Frame) {
		if err = ctx.Err(); err == nil {
			err = r.Step(nil)
		}
		bar.add(1)
	}
	return r, err
}

// printJSON streams the objects, of which there may be millions.
func (c inspectCmd) printJSON(con *console, objects iter.Seq[runner.Object]) error {
	out := bufio.NewWriter(con)
	_, _ = fmt.Fprintf(out, `{"frame":%d,"objects":[`, c.Frame) // Flush reports the first error.
	separator := ""
	for o := range objects {
		text, err := json.Marshal(o.JSON())
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(out, "%s%s", separator, text)
		separator = ","
	}
	_, _ = fmt.Fprintln(out, "]}")
	return out.Flush()
}
