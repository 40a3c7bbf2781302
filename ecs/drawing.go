package ecs

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// View says what [World.DrawInto] shows, and how large. The zero value is what the
// camera shows, at the canvas's size, on a clear ground.
type View struct {
	// Area is the rectangle of the world to show, as if there were no camera. If it is
	// zero, the picture shows what the canvas would.
	Area components.Rect
	// Size is that of the picture, to which the view is scaled. If it is zero, nothing is scaled.
	Size image.Point
	// Backdrop is the colour behind the objects. An opaque one is the quickest to draw on.
	Backdrop components.ARGB
	// Rough takes one sample for each pixel of a view that is scaled down. That is much
	// quicker, and will do for soft lights. Otherwise each pixel is the mean of what it covers.
	Rough bool
	// Blur smears the finished picture.
	Blur Blur
}

// Blur smears each pixel along a line. The zero value is none.
type Blur struct {
	Length  int32 // in pixels, to either side
	Degrees int32 // of the line; 0 is level

	// Radial takes the line through Centre instead, as a zoom does. The smear then grows
	// with the distance from there, and has its Length as far out as the picture's top left corner.
	Radial bool
	Centre image.Point
}

// DrawInto draws the objects of a range, such as a layer's, and makes that a slot's picture. It
// draws them at once, as they are now, also if they are hidden. The picture stays until the slot
// is filled again, and a snapshot holds it.
//
// An object of the range that shows this slot shows what the slot held before the call. But a slot
// that gets another size, or goes from a clear to an opaque backdrop or back, is wiped first.
//
// It needs the built-in systems, as an engine has them, and fails within an [Each] or [World.Parallel].
func (w *World) DrawInto(slot components.Slot, objects components.Range, view View) error {
	return w.core.DrawInto(slot, objects, stage.View{
		Area: view.Area, Size: view.Size, Backdrop: view.Backdrop, Rough: view.Rough, Blur: stage.Blur(view.Blur),
	})
}

// SetHidden keeps the handles of a range off the canvas, or lets them back on. Objects that
// get such a handle later are hidden too. They move, collide and sound as before, and
// [World.DrawInto] draws them, but [World.Pick] and [World.Overlapping] pass over them.
func (w *World) SetHidden(objects components.Range, hidden bool) {
	w.core.SetHidden(world.SpanOf(objects), hidden)
}
