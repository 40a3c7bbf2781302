package main

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// Lights are soft, so their picture can be this many times smaller than the canvas.
const coarseness = 4

func addLight(w *ecs.World, bearer Handle, radius float32, c components.ARGB) {
	w.Spawn(lights, Parent{Handle: bearer}, Transform{Y: -20}, components.Circle(radius).Softened(radius),
		components.Color{ARGB: c, Mode: components.ModeAdd})
}

func showNight(w *ecs.World) {
	w.Spawn(night, components.Surface{Slot: nightSlot}, components.Fixed{}, components.SamplingClamped,
		components.Pose{Scale: components.Vector{X: coarseness, Y: coarseness, Z: 1}},
		components.Color{ARGB: components.White, Mode: components.ModeMultiply})
}

// drawNight adds up the lights, over the colour of the dark.
func drawNight(w *ecs.World) error {
	view := ecs.View{Size: image.Pt(width, height).Div(coarseness), Backdrop: 0xff343c70, Rough: true}
	return w.DrawInto(nightSlot, lights.Range(), view)
}
