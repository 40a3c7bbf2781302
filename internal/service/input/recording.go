package input

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"slices"

	"example.com/maid/components"
)

// Version is the version of the recording format that this package writes,
// and the newest that it reads.
const Version = 1

const signature = "maid-input"

// Header holds what a replay must share with the recorded run. A zero field
// is one that the recording leaves to the source and the flags.
type Header struct {
	FPS   int
	Seed  *uint32
	Size  image.Point
	Rules string
}

// Recording is the input of one run. It only ever grows at its end, so a copy
// is a snapshot that another goroutine may read.
type Recording struct {
	Header
	// Last is the run's last tick, where a replay ends.
	Last int

	ticks  []int // of each event, ascending
	events []components.Event
}

// Add records a tick, which is no earlier than the last one.
func (r *Recording) Add(tick int, events ...components.Event) {
	r.Last = tick
	for _, e := range events {
		r.ticks, r.events = append(r.ticks, tick), append(r.events, e)
	}
}

// Events returns the events of a tick, in order.
func (r *Recording) Events(tick int) []components.Event {
	from, _ := slices.BinarySearch(r.ticks, tick)
	to, _ := slices.BinarySearch(r.ticks, tick+1)
	return r.events[from:to:to]
}

// Write writes the recording as text.
func (r *Recording) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) {
		_, _ = fmt.Fprintf(out, format+"\n", args...) // Flush reports the first error.
	}
	line("%s %d", signature, Version)
	if r.FPS != 0 {
		line("fps %d", r.FPS)
	}
	if r.Seed != nil {
		line("seed %d", *r.Seed)
	}
	if r.Size != (image.Point{}) {
		line("size %dx%d", r.Size.X, r.Size.Y)
	}
	if r.Rules != "" {
		line("rules %s", r.Rules)
	}
	line("")
	for i, e := range r.events {
		switch tick := r.ticks[i]; e.Kind {
		case components.KeyDown:
			line("%d down %s", tick, control(e.Key))
		case components.KeyUp:
			line("%d up %s", tick, control(e.Key))
		case components.ButtonDown:
			line("%d down %s", tick, firstButton+control(e.Button))
		case components.ButtonUp:
			line("%d up %s", tick, firstButton+control(e.Button))
		case components.PointerMove:
			line("%d move %d %d", tick, e.X, e.Y)
		case components.WheelTurn:
			line("%d wheel %d", tick, e.Wheel)
		}
	}
	line("%d end", r.Last)
	return out.Flush()
}
