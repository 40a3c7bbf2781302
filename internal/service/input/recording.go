package input

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"

	"example.com/maid/components"
)

// Version is the newest version of the recording format.
const Version = 3

const signature = "maid-input"

// Header holds what a replay must share with the recorded run. A zero field
// is one that the recording leaves to the source and the flags.
type Header struct {
	FPS   int
	Seed  *uint32
	Size  image.Point
	Rules string
}

// Recording is the input of one run. It never overwrites an event, so another
// goroutine may read a copy of it.
type Recording struct {
	Header
	// Last is the run's last tick, where a replay ends.
	Last int

	ticks   []int // of each event, ascending
	events  []components.Event
	carried []Carried // by ascending tick
}

// Add records a tick, which is no earlier than the last one.
func (r *Recording) Add(tick int, events ...components.Event) {
	r.Last = tick
	for _, e := range events {
		r.ticks, r.events = append(r.ticks, tick), append(r.events, e)
	}
}

// Truncate keeps only the first ticks. Copies of the recording stay as they are.
func (r *Recording) Truncate(ticks int) {
	kept := r.after(ticks - 1)
	r.ticks, r.events = r.ticks[:kept:kept], r.events[:kept:kept]
	kept = r.carriedFrom(ticks)
	r.carried = r.carried[:kept:kept]
	r.Last = max(ticks-1, 0)
}

// Events returns the events of a tick, in order.
func (r *Recording) Events(tick int) []components.Event {
	from, to := r.after(tick-1), r.after(tick)
	return r.events[from:to:to]
}

// after returns the index of the first event that is later than a tick.
func (r *Recording) after(tick int) int {
	i, _ := slices.BinarySearch(r.ticks, tick+1)
	return i
}

// TypesAfter reports whether text is typed later than a tick.
func (r *Recording) TypesAfter(tick int) bool {
	return slices.ContainsFunc(r.events[r.after(tick):], isTyped)
}

func isTyped(e components.Event) bool { return e.Kind == components.TextInput }

// version returns the oldest version that can hold the events, so that a
// recording opens in as many releases as it can.
func (r *Recording) version() int {
	if len(r.carried) > 0 {
		return 3
	}
	version := 1
	for _, e := range r.events {
		switch e.Kind {
		case components.KeyDown, components.KeyUp:
			version = max(version, Keys[e.Key].since)
		case components.WheelTilt, components.AxisMove, components.TextInput:
			version = max(version, 2)
		case components.TouchDown, components.TouchMove, components.TouchUp:
			version = max(version, 3)
		}
	}
	return version
}

// Write writes the recording as text.
func (r *Recording) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) {
		_, _ = fmt.Fprintf(out, format+"\n", args...) // Flush reports the first error.
	}
	line("%s %d", signature, r.version())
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
	carried := r.carried
	carryUpTo := func(tick int) {
		for ; len(carried) > 0 && carried[0].Tick <= tick; carried = carried[1:] {
			for _, text := range carried[0].describe() {
				line("%d %s", carried[0].Tick, text)
			}
		}
	}
	for i := 0; i < len(r.events); {
		carryUpTo(r.ticks[i])
		text, count := describe(r.events[i:r.after(r.ticks[i])])
		if text != "" {
			line("%d %s", r.ticks[i], text)
		}
		i += count
	}
	carryUpTo(r.Last)
	line("%d end", r.Last)
	return out.Flush()
}

// describe returns the words for the first of a tick's events, and how many of them they cover.
func describe(events []components.Event) (text string, count int) {
	switch e := events[0]; e.Kind {
	case components.KeyDown:
		return fmt.Sprint("down ", control(e.Key)), 1
	case components.KeyUp:
		return fmt.Sprint("up ", control(e.Key)), 1
	case components.ButtonDown:
		return fmt.Sprint("down ", buttonControl(e.Button)), 1
	case components.ButtonUp:
		return fmt.Sprint("up ", buttonControl(e.Button)), 1
	case components.PointerMove:
		return fmt.Sprintf("move %d %d", e.X, e.Y), 1
	case components.WheelTurn:
		return fmt.Sprint("wheel ", e.Wheel), 1
	case components.WheelTilt:
		return fmt.Sprint("side-wheel ", e.Wheel), 1
	case components.AxisMove:
		return fmt.Sprintf("axis %d %d", e.Axis, e.Tilt), 1
	case components.TextInput:
		return describeTyping(events)
	case components.TouchDown:
		return "down " + describeFinger(e), 1
	case components.TouchMove:
		return "move " + describeFinger(e), 1
	case components.TouchUp:
		return "up " + describeFinger(e), 1
	}
	return "", 1
}

func describeFinger(e components.Event) string { return fmt.Sprint("finger ", e.Finger, e.X, e.Y) }

func describeTyping(events []components.Event) (text string, count int) {
	const mostOnALine = 80
	var typed []rune
	for _, e := range events {
		if !isTyped(e) || len(typed) == mostOnALine {
			break
		}
		typed = append(typed, e.Rune)
	}
	return "type " + strconv.QuoteToGraphic(string(typed)), len(typed)
}
