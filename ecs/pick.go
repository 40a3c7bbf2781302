package ecs

import (
	"image"
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/render/resolve"
)

// These work in the pixels of the canvas, and beyond its edges too. They go by the
// components as they are, with each channel's last sample. None may be called
// within [World.Parallel].

// Pick returns the frontmost object that shows at a pixel. It sees through clear
// texels, and through objects whose alpha is 0. It looks at every object.
func (w *World) Pick(at image.Point) (h components.Handle, found bool) {
	resolve.PickerOf(w.world).Showing(at, w.deferred.without(func(front components.Handle) bool {
		h, found = front, true
		return false
	}))
	return h, found
}

// Overlapping yields the objects that lie over any pixel of a box, from the front.
// An object counts with its whole rectangle, however it is turned and whatever its
// alpha, and a tile map with the tiles that are not 0. It looks at every object.
// The loop may change the world.
func (w *World) Overlapping(box image.Rectangle) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		resolve.PickerOf(w.world).Overlapping(box, w.deferred.without(yield))
	}
}

// Bounds returns the upright box around an object, within its clip. It is empty
// if the object shows nothing.
func (w *World) Bounds(h components.Handle) image.Rectangle {
	return resolve.PickerOf(w.world).Bounds(h)
}

// Unproject returns the position at which an object that the camera moves has
// its corner on a pixel, such as the pointer's.
func (w *World) Unproject(at image.Point) components.Transform {
	x, y := resolve.PickerOf(w.world).Unproject(at)
	return components.Transform{X: float32(x), Y: float32(y)}
}
