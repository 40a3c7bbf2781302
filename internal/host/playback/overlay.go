package playback

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"example.com/maid/ecs"
	"example.com/maid/internal/run/runner"
)

// overlay is what the window writes over the frame.
type overlay struct {
	on      bool
	heading string
	report  string // of times and objects
	stale   int    // updates until the report is made anew
	totals  []ecs.Timing
	ticks   int // that the totals cover
	times   string
	message string
	left    int // updates for which the message stays
}

// ToggleOverlay shows or hides frame times and the objects under the pointer, below a heading.
func (d *Driver) ToggleOverlay(heading string) {
	d.overlay.heading = heading
	d.overlay.on = !d.overlay.on
	d.overlay.stale = 0
}

func (o *overlay) announce(message string, updateRate int) {
	o.message = message
	const leastSeconds, lettersPerSecond = 2, 15
	o.left = max(leastSeconds, len(message)/lettersPerSecond) * updateRate
}

func (o *overlay) age(updateRate int) {
	const reportsPerSecond = 5
	o.stale--
	if o.stale < 0 {
		o.report = ""
		o.stale = updateRate / reportsPerSecond
	}
	if o.left > 0 {
		o.left--
	} else {
		o.message = ""
	}
}

func (o *overlay) count(timings []ecs.Timing) {
	if o.ticks == 0 || !o.on || len(timings) != len(o.totals) {
		o.totals = append(o.totals[:0], timings...)
		o.ticks = 1
		return
	}
	o.ticks++
	for i, t := range timings {
		o.totals[i].Took += t.Took
	}
}

// Caption returns the text to write over the frame, which is mostly none.
func (d *Driver) Caption(pointer image.Point) string {
	var parts []string
	if d.fault != nil {
		parts = append(parts, d.fault.Error())
	}
	if d.paused {
		parts = append(parts, fmt.Sprintf("paused at frame %d", d.Runner().Ticks()-1))
	} else if d.pace != 0 {
		parts = append(parts, fmt.Sprintf("pace %gx", math.Ldexp(1, d.pace)))
	}
	if d.overlay.message != "" {
		parts = append(parts, d.overlay.message)
	}
	if o := &d.overlay; o.on {
		if o.report == "" {
			o.report = fmt.Sprintf("%s\nframe %d, %d objects\n%s\n%s",
				o.heading, d.Runner().Ticks()-1, d.Runner().World().Len(), o.meanTimes(), d.objectsAt(pointer))
		}
		parts = append(parts, o.report)
	}
	return strings.Join(parts, "\n")
}

// meanTimes sums up the ticks since the last call, or else repeats itself.
func (o *overlay) meanTimes() string {
	if o.ticks > 0 {
		o.times = "ms a frame:"
		for _, t := range o.totals {
			mean := t.Took / time.Duration(o.ticks)
			o.times += fmt.Sprintf("  %s %.3f", t.Name, mean.Seconds()*1000)
		}
		o.ticks = 0
	}
	return o.times
}

func (d *Driver) objectsAt(pointer image.Point) string {
	const mostObjects = 8
	objects := slices.Collect(d.Runner().ObjectsAt(pointer))
	var text strings.Builder
	fmt.Fprintf(&text, "at %d,%d, from the front:\n", pointer.X, pointer.Y)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, runner.BriefHeading) // a Builder cannot fail
	for _, o := range slices.Backward(objects[max(len(objects)-mostObjects, 0):]) {
		_, _ = fmt.Fprintln(table, o.BriefRow())
	}
	_ = table.Flush()
	return strings.TrimSpace(text.String())
}
