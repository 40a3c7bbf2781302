package ecs

import (
	"image"
	"math"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Events returns what the player did since the last tick.
func (w *World) Events() []components.Event { return w.core.Input.Events }

// SetEvents begins a tick's input, and updates [World.Input] from the events. An engine calls it
// before each tick. Call it yourself to test a system without an engine.
func (w *World) SetEvents(events []components.Event) { w.core.Input.Begin(events) }

// Input is the state of the keyboard, the mouse, the gamepad and the touch screen in this tick.
// Reading it changes nothing, so all systems and the script see the same.
type Input struct{ input *world.Input }

// Input returns the state of the keyboard, the mouse, the gamepad and the touch screen.
func (w *World) Input() Input { return Input{w.core.Input} }

// Held reports whether any of some keys and buttons is down. One that went down
// and up within this tick counts, so that no tap is lost.
func (in Input) Held(controls ...components.Control) bool {
	return in.anyHas(world.Held|world.Pressed, controls)
}

// JustPressed reports whether any of them went down in this tick.
func (in Input) JustPressed(controls ...components.Control) bool {
	return in.anyHas(world.Pressed, controls)
}

// JustReleased reports whether any of them went up in this tick.
func (in Input) JustReleased(controls ...components.Control) bool {
	return in.anyHas(world.Released, controls)
}

func (in Input) anyHas(flags world.Switch, controls []components.Control) bool {
	var all world.Switch
	for _, control := range controls {
		switch c := control.(type) {
		case components.Key:
			all |= in.input.Keys[c]
		case components.Button:
			all |= in.input.Buttons[c]
		}
	}
	return all&flags != 0
}

// Pointer returns the pixel of the canvas that the mouse points at, which may lie outside it.
func (in Input) Pointer() image.Point { return in.input.Pointer }

// Touches returns the fingers that are on the screen or were lifted in this tick, oldest first. Do
// not change the slice, or keep it past this tick.
//
// A window also reports the first finger as the mouse.
func (in Input) Touches() []components.Touch { return slices.Clip(in.input.Touches) }

// Axis returns the tilt of one of the gamepad's axes, such as [components.AxisLeftX],
// from -1 to 1. A stick's axes grow to the right and downward.
func (in Input) Axis(axis uint8) float32 {
	return max(float32(in.input.Tilts[axis])/math.MaxInt16, -1)
}

// Typed returns the characters that were typed in this tick, as the player's
// keyboard layout gives them. Backspace and Enter are keys, not characters.
func (in Input) Typed() string {
	var typed []rune
	for _, e := range in.input.Events {
		if e.Kind == components.TextInput {
			typed = append(typed, e.Rune)
		}
	}
	return string(typed)
}
