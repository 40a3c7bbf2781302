package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"iter"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/program"
)

type inspectCmd struct {
	sourceFlags
	Frame index  `placeholder:"N" help:"The frame to look at, from 0 (default: 0)."`
	At    *pixel `placeholder:"X,Y" help:"List only the objects that touch this pixel, with its value after each."`
	JSON  bool   `help:"Print one JSON object instead of a table."`
	replayFlags
	engineFlags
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
	if err := con.printf("frame %d: %s\n", c.Frame, program.Plural(len(rows)-1, "object")); err != nil || len(rows) == 1 {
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
		text, err := json.Marshal(describe(o))
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(out, "%s%s", separator, text)
		separator = ","
	}
	_, _ = fmt.Fprintln(out, "]}")
	return out.Flush()
}

// inspectedObject is an object in JSON.
type inspectedObject struct {
	Handle    components.Handle  `json:"handle"`
	Slot      components.Slot    `json:"slot"`
	Colorkey  *string            `json:"colorkey"`
	Alpha     uint8              `json:"alpha"`
	Tint      string             `json:"tint"`
	Blend     string             `json:"blend"`
	Fill      bool               `json:"fill"`
	Source    [4]int32           `json:"source"`
	X         float64            `json:"x"`
	Y         float64            `json:"y"`
	Transform inspectedTransform `json:"transform"`
	Channels  []runner.Channel   `json:"channels"`
	File      string             `json:"file"`
	Line      int                `json:"line"`
	Offset    int32              `json:"offset"`
	Pixel     string             `json:"pixel,omitempty"`
}

type inspectedTransform struct {
	Position    [3]float32 `json:"position"`
	Anchor      [3]float32 `json:"anchor"`
	Scale       [3]float32 `json:"scale"`
	Axis        [3]float32 `json:"axis"`
	Degrees     float32    `json:"degrees"`
	Translation [3]float32 `json:"translation"`
	Matrix      [6]float64 `json:"matrix"`
	Filtered    bool       `json:"filtered"`
}

func describe(o runner.Object) inspectedObject {
	triple := func(v components.Vector) [3]float32 { return [3]float32{finite(v.X), finite(v.Y), finite(v.Z)} }
	at, pose := o.Place, o.Pose
	d := inspectedObject{
		Handle: o.Handle, Slot: o.Slot, Alpha: o.Alpha, Tint: o.Tint.String(), Blend: o.Blend.String(), Fill: o.Fill,
		Source: [4]int32{o.Source.X, o.Source.Y, o.Source.W, o.Source.H}, X: finite(at.X), Y: finite(at.Y),
		Transform: inspectedTransform{
			Position: triple(components.Vector(o.Position)), Anchor: triple(pose.Anchor), Scale: triple(pose.Scale),
			Axis: triple(pose.Rotation.Axis), Degrees: finite(pose.Rotation.Degrees),
			Translation: triple(pose.Translation),
			Matrix: [6]float64{
				finite(at.UX), finite(at.UY), finite(at.VX), finite(at.VY), finite(at.X), finite(at.Y),
			},
			Filtered: at.Filtered(),
		},
		Channels: append([]runner.Channel{}, o.Channels...), File: o.BoundAt.File, Line: o.BoundAt.Line,
		Offset: o.BoundAt.Offset,
	}
	if o.Colorkey >= 0 {
		d.Colorkey = new(o.Colorkey.String())
	}
	if o.After != nil {
		d.Pixel = o.After.String()
	}
	return d
}

// finite returns 0 for the numbers that JSON lacks, and for -0.
func finite[T float32 | float64](x T) T {
	if x == 0 || math.IsInf(float64(x), 0) || math.IsNaN(float64(x)) {
		return 0
	}
	return x
}
