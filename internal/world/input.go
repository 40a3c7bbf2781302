package world

import (
	"image"
	"math"
	"slices"

	"example.com/maid/components"
)

// Input is the resource that holds the player's events, and where they have
// left the keyboard, the mouse, the joystick and the touch screen.
type Input struct {
	Events []components.Event `stored:"events"` // of the running tick, or else of the last
	Queued []components.Event `stored:"queued"` // for the next

	Keys    [256]Switch              `stored:"keys"`
	Buttons [256]Switch              `stored:"buttons"`
	Pointer image.Point              `stored:"pointer"`
	Tilts   [math.MaxUint8 + 1]int16 `stored:"tilts"`   // by axis
	Touches []components.Touch       `stored:"touches"` // oldest first
}

// StoredName names it in a snapshot.
func (*Input) StoredName() string { return "input" }

// Hands returns a copy of where the player's hands are, without the events.
func (in *Input) Hands() Input {
	hands := *in
	hands.Events, hands.Queued, hands.Touches = nil, nil, slices.Clone(in.Touches)
	return hands
}

// Switch is the state of a key or a button, as a set of flags.
type Switch uint8

// The flags. Pressed and Released tell of one tick, and can both be set.
const (
	Held Switch = 1 << iota
	Pressed
	Released
	heldBefore // the tick's events
)

// switchOf returns the key or the button that an event moves, or nil, and whether it goes down.
func (in *Input) switchOf(e components.Event) (s *Switch, down bool) {
	switch e.Kind {
	case components.KeyDown, components.KeyUp:
		return &in.Keys[e.Key], e.Kind == components.KeyDown
	case components.ButtonDown, components.ButtonUp:
		return &in.Buttons[e.Button], e.Kind == components.ButtonDown
	}
	return nil, false
}

// Begin takes a new tick's events.
func (in *Input) Begin(events []components.Event) {
	if len(in.Events)+len(events) > 0 {
		in.mark(Held, Held|heldBefore)
	}
	in.AgeTouches()
	in.Events = events
	for _, e := range events {
		in.Follow(e)
	}
}

// mark leaves only some flags on the switches that have a flag, and none on the others.
func (in *Input) mark(having, flags Switch) {
	for _, switches := range [...]*[256]Switch{&in.Keys, &in.Buttons} {
		for i, s := range switches {
			switches[i] = 0
			if s&having != 0 {
				switches[i] = flags
			}
		}
	}
}

// Follow takes one event. It reports whether that presses what was down already.
func (in *Input) Follow(e components.Event) (repeats bool) {
	switch s, down := in.switchOf(e); {
	case e.Kind == components.PointerMove:
		in.Pointer = image.Pt(int(e.X), int(e.Y))
	case e.Kind == components.AxisMove:
		in.Tilts[e.Axis] = e.Tilt
	case IsTouch(e):
		in.followFinger(e)
	case s == nil:
	case down && *s&Held != 0:
		return true
	case down:
		*s |= Held | Pressed
	case *s&Held != 0:
		*s = *s&^Held | Released
	}
	return false
}

// Each yields the tick's events, and for each what [Input.Follow] reported.
func (in *Input) Each(yield func(e components.Event, repeats bool) bool) {
	if len(in.Events) == 0 {
		return
	}
	then := *in
	then.mark(heldBefore, Held)
	for _, e := range in.Events {
		if !yield(e, !IsTouch(e) && then.Follow(e)) {
			return
		}
	}
}

// Holds reports whether the key or the button of an event is down.
func (in *Input) Holds(e components.Event) bool {
	s, _ := in.switchOf(e)
	return s != nil && *s&Held != 0
}

// Hold puts the key, the button or the finger of an event down, as if it had been so for long.
func (in *Input) Hold(e components.Event) {
	if s, _ := in.switchOf(e); s != nil {
		*s |= Held
	} else if e.Kind == components.TouchDown {
		in.holdFinger(e)
	}
}

// Toward returns what it takes to come to another state: the events that move and release,
// and the presses.
func (in *Input) Toward(other *Input) (events, presses []components.Event) {
	events, presses = in.fingersToward(other)
	if to := other.Pointer; to != in.Pointer {
		events = append(events, components.Event{Kind: components.PointerMove, X: int32(to.X), Y: int32(to.Y)})
	}
	compare := func(down, up components.Event) {
		if in.Holds(down) && !other.Holds(down) {
			events = append(events, up)
		} else if other.Holds(down) && !in.Holds(down) {
			presses = append(presses, down)
		}
	}
	for code := range in.Keys {
		key, button := components.Key(code), components.Button(code)
		compare(components.Event{Kind: components.KeyDown, Key: key},
			components.Event{Kind: components.KeyUp, Key: key})
		compare(components.Event{Kind: components.ButtonDown, Button: button},
			components.Event{Kind: components.ButtonUp, Button: button})
		if tilt := other.Tilts[code]; tilt != in.Tilts[code] {
			events = append(events, components.Event{Kind: components.AxisMove, Axis: uint8(code), Tilt: tilt})
		}
	}
	return events, presses
}
