package raster

import (
	"image"
	"iter"

	"example.com/maid/components"
)

// Trace yields each command of a pass's list that reaches one pixel with a texel
// that is not clear, and the pixel's colour after it, starting from the backdrop.
// Polygons count toward the colours. It leaves the target as it was.
func (r *Rasterizer) Trace(p Pass, at image.Point) iter.Seq2[int, components.RGB] {
	return func(yield func(int, components.RGB) bool) {
		if !at.In(p.Target.NRGBA().Rect) {
			return
		}
		box := Box{int16(at.X), int16(at.Y), int16(at.X + 1), int16(at.Y + 1)}
		dst := p.Target.row(at.Y)[4*at.X:]
		defer store(dst, load(dst))
		r.drawing.begin(p)
		over := func(under pixel, part piece, hasAlpha bool) pixel {
			r.drawing.HasAlpha = hasAlpha
			r.prepare(image.Point{})
			store(dst, under)
			r.tilers[0].blendJob.tileRight = int(box.X1)
			r.tilers[0].draw([]piece{part})
			return load(dst)
		}
		value := pixelOf(p.Backdrop) | opaqueBlack
		for _, run := range r.drawing.runs {
			for i := run.from; i < run.to; i++ {
				if run.list.Boxes[i].Intersect(box).Empty() {
					continue
				}
				part := run.list.piece(i, box)
				value = over(value, part, false)
				part.Mode = components.ModeCopy // brings out the texel's own alpha
				shows := run.list == p.List && over(0, part, true).alpha() != 0
				if shows && !yield(i, value.argb().RGB()) {
					return
				}
			}
		}
	}
}
