package world

import (
	"image"
	"slices"

	"example.com/maid/components"
)

// maxTouches bounds those of one tick, among which each touch event has to search.
const maxTouches = 256

// IsTouch reports whether an event is a finger's.
func IsTouch(e components.Event) bool {
	return e.Kind == components.TouchDown || e.Kind == components.TouchMove || e.Kind == components.TouchUp
}

// touchOf returns the touch of a finger that is down, or nil.
func (in *Input) touchOf(finger components.Finger) *components.Touch {
	for i := range in.Touches {
		if t := &in.Touches[i]; t.Finger == finger && !t.Ended {
			return t
		}
	}
	return nil
}

// followFinger only moves a finger that comes down twice, and ignores one that has not come down.
func (in *Input) followFinger(e components.Event) {
	at := image.Pt(int(e.X), int(e.Y))
	if t := in.touchOf(e.Finger); t != nil {
		t.At, t.Ended = at, e.Kind == components.TouchUp
	} else if e.Kind == components.TouchDown && len(in.Touches) < maxTouches {
		in.Touches = append(in.Touches, components.Touch{Finger: e.Finger, At: at, Start: at, Began: true})
	}
}

// AgeTouches drops the touches that have ended, and leaves the others no longer new.
func (in *Input) AgeTouches() {
	in.Touches = slices.DeleteFunc(in.Touches, func(t components.Touch) bool { return t.Ended })
	for i := range in.Touches {
		in.Touches[i].Began = false
	}
}

// holdFinger is [Input.Hold] for a TouchDown.
func (in *Input) holdFinger(e components.Event) {
	in.followFinger(e)
	if t := in.touchOf(e.Finger); t != nil {
		t.Start, t.Began = t.At, false
	}
}

// fingersToward is [Input.Toward] for the touches. A press is where its finger came down.
func (in *Input) fingersToward(other *Input) (events, presses []components.Event) {
	event := func(kind components.EventKind, finger components.Finger, at image.Point) components.Event {
		return components.Event{Kind: kind, Finger: finger, X: int32(at.X), Y: int32(at.Y)}
	}
	for _, t := range in.Touches {
		if !t.Ended && other.touchOf(t.Finger) == nil {
			events = append(events, event(components.TouchUp, t.Finger, t.At))
		}
	}
	for _, t := range other.Touches {
		own := in.touchOf(t.Finger)
		if t.Ended || own != nil && own.Start == t.Start && own.At == t.At {
			continue
		}
		if own == nil || own.Start != t.Start {
			presses = append(presses, event(components.TouchDown, t.Finger, t.Start))
		}
		events = append(events, event(components.TouchMove, t.Finger, t.At))
	}
	return events, presses
}
