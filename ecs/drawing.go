package ecs

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// View says what [World.DrawInto] draws, and how large. The zero value draws what the camera shows,
// at the canvas's size, on a clear backdrop.
type View struct {
	// Area is the rectangle of the world to show, as if there were no camera. If it is
	// zero, the picture shows what the canvas would.
	Area components.Rect
	// Size is the size of the picture, to which the area is scaled. If it is zero, nothing is scaled.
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

	// Radial smears away from Centre instead, as a zoom does. The smear grows with the distance from
	// there, and reaches Length at the picture's top left corner.
	Radial bool
	Centre image.Point
}

// DrawInto draws a range of objects, such as a layer's, into a slot. It draws them at once, as they
// are now, even if they are hidden. The picture stays until the slot is filled again, and a
// snapshot holds it.
//
// If one of the objects shows this same slot, it shows the slot's earlier picture. That picture is
// lost if the call changes the slot's size, or changes its backdrop between clear and opaque.
//
// DrawInto fails inside an [Each] or [World.Parallel], and in a world that has neither an engine
// nor the built-in systems.
func (w *World) DrawInto(slot components.Slot, objects components.Range, view View) error {
	return w.core.DrawInto(slot, objects, stage.View{
		Area: view.Area, Size: view.Size, Backdrop: view.Backdrop, Rough: view.Rough, Blur: stage.Blur(view.Blur),
	})
}

// SetHidden hides a range of handles, such as a layer's, or shows it again. That includes objects
// that you spawn there later. Hidden objects still move, collide and play sounds, and
// [World.DrawInto] draws them. [World.Pick] and [World.Overlapping] ignore them.
func (w *World) SetHidden(objects components.Range, hidden bool) {
	w.core.SetHidden(world.SpanOf(objects), hidden)
}
