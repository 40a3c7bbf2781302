package stage

import (
	"image"

	"example.com/maid/components"
)

// View is what a drawing into a slot shows. Package ecs has the meaning of each field.
type View struct {
	Area     components.Rect
	Size     image.Point
	Backdrop components.ARGB
	Rough    bool
	Blur     Blur
}

// Blur is that of a view.
type Blur struct {
	Length  int32
	Degrees int32
	Radial  bool
	Centre  image.Point
}
