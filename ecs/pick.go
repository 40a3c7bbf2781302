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

// Pick returns the frontmost object that shows at a pixel. It sees through clear
// texels, and through objects whose alpha is 0. It looks at every object.
func (w *World) Pick(at image.Point) (h components.Handle, found bool) {
	w.picker.Showing(w.core, at, func(front components.Handle) bool {
		h, found = front, true
		return false
	})
	return h, found
}

// Overlapping yields the objects that lie over any pixel of a box, from the front.
// An object counts with its whole rectangle, however it is turned and whatever its
// alpha, and a tile map with the tiles that are not 0. It looks at every object.
// The loop may change the world.
func (w *World) Overlapping(box image.Rectangle) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		w.picker.Overlapping(w.core, box, yield)
	}
}

// Bounds returns the upright box around an object, within its clip. It is empty
// if the object shows nothing.
func (w *World) Bounds(h components.Handle) image.Rectangle {
	scene := place.SceneOf(w.core)
	sprite, _ := scene.SpriteOf(h)
	return sprite.Bounds()
}

// Unproject returns the position at which an object that the camera moves has
// its corner on a pixel, such as the pointer's.
func (w *World) Unproject(at image.Point) components.Transform {
	scene := place.SceneOf(w.core)
	x, y := scene.Camera.Unproject(at)
	return components.Transform{X: float32(x), Y: float32(y)}
}

// Measure returns the size of the picture that a text makes: its lines, which are
// about a quarter higher than its Size, its Width and its outline. It fails where
// showing the text would, as on a font that is missing.
func (w *World) Measure(t components.Text) (image.Point, error) {
	label, err := w.core.LayOut(t)
	if err != nil {
		return image.Point{}, err
	}
	return label.Size(), nil
}
