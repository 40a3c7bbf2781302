package world

import (
	"image"
	"math"

	"example.com/maid/components"
)

// Input is the resource that holds the player's events, and where they have
// left the keyboard, the mouse and the joystick.
type Input struct {
	Events []components.Event `stored:"events"` // of the running tick, or else of the last
	Queued []components.Event `stored:"queued"` // for the next

	Keys    [256]Switch              `stored:"keys"`
	Buttons [256]Switch              `stored:"buttons"`
	Pointer image.Point              `stored:"pointer"`
	Tilts   [math.MaxUint8 + 1]int16 `stored:"tilts"` // by axis
}

// StoredName names it in a snapshot.
func (*Input) StoredName() string { return "input" }

// Switch is the state of a key or a button, as a set of flags.
type Switch uint8

// The flags. Pressed and Released tell of one tick, and can both be set.
const (
	Held Switch = 1 << iota
	Pressed
	Released
)

func (s *Switch) press() {
	if *s&Held == 0 {
		*s |= Held | Pressed
	}
}

func (s *Switch) release() {
	if *s&Held != 0 {
		*s = *s&^Held | Released
	}
}

// Begin takes a new tick's events.
func (in *Input) Begin(events []components.Event) {
	if len(in.Events) > 0 {
		for i := range in.Keys {
			in.Keys[i] &= Held
			in.Buttons[i] &= Held
		}
	}
	in.Events = events
	for _, e := range events {
		switch e.Kind {
		case components.KeyDown:
			in.Keys[e.Key].press()
		case components.KeyUp:
			in.Keys[e.Key].release()
		case components.ButtonDown:
			in.Buttons[e.Button].press()
		case components.ButtonUp:
			in.Buttons[e.Button].release()
		case components.PointerMove:
			in.Pointer = image.Pt(int(e.X), int(e.Y))
		case components.AxisMove:
			in.Tilts[e.Axis] = e.Tilt
		}
	}
}
