package ecs

import (
	"image"
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/place"
)

// These work in the pixels of the canvas, and beyond its edges too. They go by the
// components as they are, with each channel's last sample. None may be called
// within [World.Parallel].

// Pick returns the frontmost object that shows at a pixel of the canvas. It sees through clear
// texels, and through objects whose alpha is 0. It looks at every object. Do not call it inside
// [World.Parallel].
func (w *World) Pick(at image.Point) (h components.Handle, found bool) {
	w.picker.Showing(w.core, at, func(front components.Handle) bool {
		h, found = front, true
		return false
	})
	return h, found
}

// Overlapping yields the objects that lie over any pixel of a box on the canvas, from front to
// back. An object counts as its whole rectangle, turned as it is drawn, whatever its alpha. A tile
// map counts as its tiles that are not 0. It looks at every object, and the loop may change the
// world.
func (w *World) Overlapping(box image.Rectangle) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		w.picker.Overlapping(w.core, box, yield)
	}
}

// Bounds returns the pixels of the canvas around an object, after the camera and within its clip.
// They may lie beyond the canvas's edges. The box is empty if the object shows nothing.
func (w *World) Bounds(h components.Handle) image.Rectangle {
	scene := place.SceneOf(w.core)
	sprite, _ := scene.SpriteOf(h)
	return sprite.Bounds()
}

// Unproject turns a pixel of the canvas, such as the pointer's, into a position in the world. An
// object that you put there appears at that pixel, if the camera moves it.
func (w *World) Unproject(at image.Point) components.Transform {
	scene := place.SceneOf(w.core)
	x, y := scene.Camera.Unproject(at)
	return components.Transform{X: float32(x), Y: float32(y)}
}

// Measure returns the size that a text would have on the canvas, with its outline. It returns an
// error if showing the text would fail, for instance because its font is missing.
func (w *World) Measure(t components.Text) (image.Point, error) {
	label, err := w.core.LayOut(t)
	if err != nil {
		return image.Point{}, err
	}
	return label.Size(), nil
}
