//go:build !nowindow

package display

import (
	"image"
	"math"
	"slices"

	"example.com/maid/components"
)

// contact is the system's own number for a finger.
type contact int

// fingers turns what the system tells of fingers into events, in the window's pixels.
type fingers struct {
	down   []finger
	next   components.Finger // numbers go round, so that two taps in one tick differ
	events []components.Event
}

type finger struct {
	contact contact
	number  components.Finger
	at      image.Point
}

func (f *fingers) find(c contact) int {
	return slices.IndexFunc(f.down, func(d finger) bool { return d.contact == c })
}

func (f *fingers) send(kind components.EventKind, d finger) {
	f.events = append(f.events, components.Event{Kind: kind, Finger: d.number, X: int32(d.at.X), Y: int32(d.at.Y)})
}

func (f *fingers) press(c contact, at image.Point) {
	f.lift(c) // in case its end was not told
	if len(f.down) > math.MaxUint8 {
		return
	}
	for slices.ContainsFunc(f.down, func(d finger) bool { return d.number == f.next }) {
		f.next++
	}
	d := finger{c, f.next, at}
	f.down, f.next = append(f.down, d), f.next+1
	f.send(components.TouchDown, d)
}

func (f *fingers) move(c contact, to image.Point) {
	if i := f.find(c); i >= 0 && f.down[i].at != to {
		f.down[i].at = to
		f.send(components.TouchMove, f.down[i])
	}
}

func (f *fingers) lift(c contact) {
	if i := f.find(c); i >= 0 {
		f.send(components.TouchUp, f.down[i])
		f.down = slices.Delete(f.down, i, i+1)
	}
}

func (f *fingers) liftAll() {
	for len(f.down) > 0 {
		f.lift(f.down[0].contact)
	}
}

// followMouse makes a finger of the left button. The pointer is where an update's events have left it.
func (f *fingers) followMouse(events []components.Event, pointer image.Point) {
	const mouse contact = 0
	f.move(mouse, pointer)
	for _, e := range events {
		switch {
		case e.Button != components.ButtonLeft:
		case e.Kind == components.ButtonDown:
			f.press(mouse, pointer)
		case e.Kind == components.ButtonUp:
			f.lift(mouse)
		}
	}
}

// appendEvents hands over the events since the last call.
func (f *fingers) appendEvents(to []components.Event) []components.Event {
	to = append(to, f.events...)
	f.events = f.events[:0]
	return to
}
