package stage

import "image"

// Blocks open a rectangle in blocks that spread from an origin, by one a step.
type Blocks struct {
	Size   image.Point // of a block, at least 1x1
	Origin Origin
}

// Origin is the block that opens first.
type Origin uint8

// The origins, as scripts number them.
const (
	TopLeft Origin = iota
	TopRight
	BottomLeft
	BottomRight
	Centre
)

// grid returns the last block of a picture, and the one that opens first.
func (b Blocks) grid(picture image.Point) (last, first image.Point) {
	last = image.Pt((picture.X-1)/b.Size.X, (picture.Y-1)/b.Size.Y)
	origins := [...]image.Point{
		TopRight: {X: last.X}, BottomLeft: {Y: last.Y}, BottomRight: last, Centre: last.Div(2),
	}
	return last, origins[b.Origin]
}

// Steps returns the step at which all of a picture is open.
func (b Blocks) Steps(picture image.Point) int {
	last, first := b.grid(picture)
	return max(first.X, last.X-first.X) + max(first.Y, last.Y-first.Y) + 1
}

// Open returns the part of each row of blocks that is open at a step. The parts
// may overhang the picture.
func (b Blocks) Open(picture image.Point, step int) (parts []image.Rectangle) {
	last, first := b.grid(picture)
	for row := range last.Y + 1 {
		if reach := step - max(row-first.Y, first.Y-row); reach > 0 {
			left, right := first.X-reach+1, first.X+reach
			parts = append(parts, image.Rect(left*b.Size.X, row*b.Size.Y, right*b.Size.X, (row+1)*b.Size.Y))
		}
	}
	return parts
}
