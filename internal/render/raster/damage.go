package raster

import "image"

// Damage is where a target may differ from its next frame. The zero value is
// nowhere.
type Damage struct {
	boxes [maxDamage]Box
	n     int
}

// maxDamage bounds what each tile tests. More boxes than that join the last.
const maxDamage = 256

// Add marks a box.
func (d *Damage) Add(b Box) {
	switch {
	case b.Empty():
	case d.n < maxDamage:
		d.boxes[d.n] = b
		d.n++
	default:
		d.boxes[d.n-1] = d.boxes[d.n-1].union(b)
	}
}

// AddAll marks every pixel.
func (d *Damage) AddAll() { d.boxes[0], d.n = Box{X1: MaxSide, Y1: MaxSide}, 1 }

// Empty reports whether nothing is marked.
func (d *Damage) Empty() bool { return d.n == 0 }

// Reset unmarks everything.
func (d *Damage) Reset() { d.n = 0 }

// Bounds returns the rectangle around the marked pixels. A nil Damage marks them all.
func (d *Damage) Bounds() image.Rectangle {
	b := d.within(Box{X1: MaxSide, Y1: MaxSide})
	return image.Rect(int(b.X0), int(b.Y0), int(b.X1), int(b.Y1))
}

// within returns the box around the marked pixels of a tile.
func (d *Damage) within(tile Box) (marked Box) {
	if d == nil {
		return tile
	}
	for _, b := range d.boxes[:d.n] {
		if b = b.Intersect(tile); !b.Empty() {
			marked = marked.union(b)
		}
	}
	return marked
}
