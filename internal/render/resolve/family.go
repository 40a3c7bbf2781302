package resolve

import (
	"image"

	"example.com/maid/components"
)

// family is what an object hands down to its children, with all that it was handed.
type family struct {
	head     components.Handle
	known    bool // the zero family is nobody's
	whole    bool // no ancestor is missing, and there are not too many
	place    Placement
	alpha    uint8
	clip     image.Rectangle
	inCamera bool
}

func (v *view) familyOf(head components.Handle) family {
	f := family{head: head, known: true, alpha: 255, clip: allPixels}
	p, h := planeAt(0, 0), head
	for range components.MaxAncestors {
		b, found := v.world.SharedBatchOf(h)
		if !found {
			break
		}
		var c columns
		c.read(v.world, b)
		p.corner = p.corner.plus(c.position(0))
		c.move(0, &p)
		f.alpha = multiply(f.alpha, c.color(0).ARGB.Alpha())
		f.clip = f.clip.Intersect(c.clip(0))
		if c.parents == nil {
			f.whole, f.place, f.inCamera = true, p.flat(), v.camera.moves(&c, 0)
			break
		}
		h = c.parents[0].Handle
	}
	return f
}

// carry takes a child's plane to where its family is.
func (f *family) carry(p *plane) {
	var moved plane
	moved.corner.x, moved.corner.y = f.place.point(p.corner.x, p.corner.y)
	moved.right.x, moved.right.y = f.place.step(p.right.x, p.right.y)
	moved.down.x, moved.down.y = f.place.step(p.down.x, p.down.y)
	*p = moved
}

// multiply rounds the product of two alphas to the nearest.
func multiply(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }
