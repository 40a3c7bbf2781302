package main

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

var (
	keysLeft    = []components.Control{components.KeyArrowLeft, components.KeyA}
	keysRight   = []components.Control{components.KeyArrowRight, components.KeyD}
	keysUp      = []components.Control{components.KeyArrowUp, components.KeyW}
	keysDown    = []components.Control{components.KeyArrowDown, components.KeyS}
	keysFire    = []components.Control{components.KeySpace, components.KeyZ, components.ButtonPadSouth}
	keysPause   = []components.Control{components.KeyEscape, components.KeyP, components.ButtonPadStart}
	keysConfirm = []components.Control{components.KeyEnter, components.ButtonPadEast, components.ButtonPadStart}
)

// pauseArea is larger than its button, so that a finger finds it on a phone.
var pauseArea = image.Rect(width/2-60, 0, width/2+60, 110)

// fullTilt is how far a finger moves from where it came down, in pixels, to steer at full speed.
const fullTilt = 70

func pauses(in ecs.Input) bool {
	return in.JustPressed(keysPause...) || in.JustPressed(keysConfirm...) ||
		slices.ContainsFunc(in.Touches(), func(t components.Touch) bool { return t.Began && t.Start.In(pauseArea) })
}

func confirms(in ecs.Input) bool {
	return in.JustPressed(keysConfirm...) ||
		slices.ContainsFunc(in.Touches(), func(t components.Touch) bool { return t.Began })
}

// A finger that comes down on the left half steers, wherever it goes then. One on the right half fires.
func steers(t components.Touch) bool { return t.Start.X < width/2 && !t.Ended }
func shoots(t components.Touch) bool { return t.Start.X >= width/2 && !t.Start.In(pauseArea) }

func fires(in ecs.Input) bool {
	return in.Held(keysFire...) || slices.ContainsFunc(in.Touches(), shoots)
}

// steering returns the way that the player wants to go, from -1 to 1 on each axis.
func steering(in ecs.Input) (x, y float32) {
	x, y = in.Axis(components.AxisLeftX), in.Axis(components.AxisLeftY)
	if i := slices.IndexFunc(in.Touches(), steers); i >= 0 {
		finger := in.Touches()[i]
		moved := finger.At.Sub(finger.Start)
		x, y = float32(moved.X)/fullTilt, float32(moved.Y)/fullTilt
	}
	return tilt(x, in.Held(keysLeft...), in.Held(keysRight...)), tilt(y, in.Held(keysUp...), in.Held(keysDown...))
}

// tilt goes by the keys, or else by a stick that is clearly pushed.
func tilt(stick float32, less, more bool) float32 {
	switch {
	case less && !more:
		return -1
	case more && !less:
		return 1
	case stick > -0.2 && stick < 0.2:
		return 0
	}
	return min(max(stick, -1), 1)
}

// offerPause shows a button to a player who uses fingers.
func (g *Game) offerPause(w *ecs.World) {
	if !g.HasPauseButton && len(w.Input().Touches()) > 0 {
		g.HasPauseButton = true
		w.Spawn(display, components.Fixed{}, Transform{X: width / 2, Y: 4}, components.Pivot{X: 0.5},
			components.Text{String: "II", Size: 52, Bold: true, Outline: 3, OutlineColor: 0x0a0c24})
	}
}
