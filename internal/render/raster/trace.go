package raster

import (
	"image"
	"iter"

	"example.com/maid/components"
)

// Trace yields each command of a pass that reaches one pixel with a texel that
// is not clear, and the pixel's colour after it, starting from the backdrop. It
// leaves the target as it was.
func (r *Rasterizer) Trace(p Pass, at image.Point) iter.Seq2[int, components.RGB] {
	return func(yield func(int, components.RGB) bool) {
		if !at.In(p.Target.NRGBA().Rect) {
			return
		}
		box := Box{int16(at.X), int16(at.Y), int16(at.X + 1), int16(at.Y + 1)}
		dst := p.Target.Pix[4*(at.Y*p.Target.W+at.X):]
		defer store(dst, load(dst))
		over := func(under pixel, command int, hasAlpha bool) pixel {
			p.HasAlpha = hasAlpha
			r.prepare(p, image.Point{})
			store(dst, under)
			r.tilers[0].draw([]piece{p.List.piece(command, box)})
			return load(dst)
		}
		value := pixelOf(p.Backdrop) | opaqueBlack
		for i := p.From; i < p.To; i++ {
			if p.List.Boxes[i].Intersect(box).Empty() {
				continue
			}
			paint := &p.List.Paints[i]
			mode := paint.Mode
			paint.Mode = components.ModeCopy // brings out the texel's own alpha
			shows := over(0, i, true).alpha() != 0
			paint.Mode = mode
			if !shows {
				continue
			}
			value = over(value, i, false)
			if !yield(i, components.RGB(value&0xff<<16|value&0xff00|value>>16&0xff)) {
				return
			}
		}
	}
}
