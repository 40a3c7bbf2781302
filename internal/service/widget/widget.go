// Package widget makes boxes, buttons and labels out of objects with Panel, Text and Parent
// components. A story's box and its reader's screens are both made of these.
package widget

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

// NoParent is the parent of an object that is placed on the canvas.
const NoParent components.Handle = 0

// Shape is a picture of one colour. It is not a [components.Shape], whose edges would change the pixels of a story.
type Shape struct {
	Size     image.Point
	Coverage func(x, y int) float64 // of a texel, from 0 to 1
}

// Rounded returns the ground of a panel with round corners, whose border is their radius.
func Rounded(radius int) Shape {
	side := 2*radius + 1
	return Shape{image.Pt(side, side), func(x, y int) float64 {
		across, down := max(x-radius, radius-x), max(y-radius, radius-y)
		if down == 0 {
			return 1
		}
		rise := float64(down) - 0.5
		return float64(float32(math.Sqrt(float64(radius*radius)-float64(rise*rise)))) + 1 - float64(across)
	}}
}

// Paint fills a slot with a shape.
func Paint(w *ecs.World, slot components.Slot, shape Shape, c components.ARGB) error {
	surfaces := world.Behind(w).Surfaces
	if err := surfaces.Create(slot, shape.Size.X, shape.Size.Y, surface.Texture); err != nil {
		return err
	}
	a, r, g, b := c.Unpack()
	return surfaces.Paint(slot, func(m *image.NRGBA) {
		for y := range shape.Size.Y {
			for x := range shape.Size.X {
				copy(m.Pix[m.PixOffset(x, y):], []byte{r, g, b, uint8(float64(a) * min(max(shape.Coverage(x, y), 0), 1))})
			}
		}
	})
}

// Put makes an object show all of a slot, at a place in its parent.
func Put(w *ecs.World, h, parent components.Handle, slot components.Slot, at image.Point) {
	size := world.Behind(w).Surfaces.Size(slot)
	whole := components.Surface{Slot: slot, Source: components.Rect{W: int32(size.X), H: int32(size.Y)}}
	w.Draw(h, whole, float32(at.X), float32(at.Y))
	if parent != NoParent {
		w.Parent.Set(h, components.Parent{Handle: parent})
	}
}

// PutPanel stretches a slot over an area of a parent. The camera does not move it.
func PutPanel(w *ecs.World, h, parent components.Handle, slot components.Slot, border int32, area image.Rectangle) {
	Put(w, h, parent, slot, area.Min)
	w.Panel.Set(h, components.Panel{
		W: int32(area.Dx()), H: int32(area.Dy()), Left: border, Top: border, Right: border, Bottom: border,
	})
	if parent == NoParent {
		w.Fixed.Set(h, components.Fixed{})
	}
}

// PutText makes an object whose first line starts at a place in its parent, and returns its layout.
func PutText(w *ecs.World, h, parent components.Handle, t components.Text, at image.Point) (*text.Label, error) {
	label, err := world.Behind(w).LayOut(t)
	if err != nil {
		return nil, err
	}
	Put(w, h, parent, 0, at.Sub(label.Origin()))
	w.Text.Set(h, t)
	return label, w.Err()
}

// Height returns that of some lines of a text, whose size and pitch are set.
func Height(t components.Text, lines int) int { return max(lines-1, 0)*int(t.Pitch) + int(t.Size) }

// ClipTo returns the Clip of an area of the canvas.
func ClipTo(area image.Rectangle) components.Clip {
	return components.Clip{X: int32(area.Min.X), Y: int32(area.Min.Y), W: int32(area.Dx()), H: int32(area.Dy())}
}

// SmallestText is the size below which nobody could read.
const SmallestText = 6

// Shrink makes a text small enough for its width and some height, down to a size, and cuts off what
// still is too much.
func Shrink(t *components.Text, height int, smallest int32, cut func(components.Text, int) text.Cut) text.Cut {
	const mostLines = 9
	for ; ; t.Size = t.Size * 9 / 10 {
		c := cut(*t, min(max(height*5/6/int(t.Size), 1), mostLines))
		if c.Rest == "" || t.Size <= max(smallest, SmallestText) {
			t.String = c.Head
			return c
		}
	}
}

// Reveal shows some steps of a label whose corner lies at a point of the canvas. It is painted only once:
// two objects show it, one clipped to the whole lines and one to a part of the next.
func Reveal(w *ecs.World, whole, line components.Handle, label *text.Label, corner image.Point, steps int) {
	lines, part := label.Revealed(steps)
	w.Clip.Set(whole, ClipTo(lines.Add(corner)))
	w.Clip.Set(line, ClipTo(part.Add(corner)))
}
