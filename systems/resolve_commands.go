package systems

import (
	"image"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// resolveEach writes the commands of a batch from some rank on, one object at a time.
func (l *drawList) resolveEach(c *place.Columns, from zorder.Rank) {
	if c.Surfaces == nil || c.IsComposite() {
		l.hide(c.Ranks)
		return
	}
	const margin = 2 // for rounding
	targets := place.Area{X0: -margin, Y0: -margin, X1: float64(l.reach.X + margin), Y1: float64(l.reach.Y + margin)}
	var s place.Sprite
	var last place.Family
	for i, rank := range c.Ranks {
		if rank < from {
			continue
		}
		if c.Parents == nil && l.Camera.Moves(c, i) { // most of a map is ruled out before it is placed
			l.FindPicture(&s.Picture, c, i)
			if own, shifted := c.OwnArea(i, &s.Picture); shifted && s.Label == 0 && l.sight.Misses(own) {
				l.Boxes[rank] = raster.Box{}
				continue
			}
		}
		l.FindSprite(&s, c, i, &last)
		if s.Label != 0 && !c.HasLabels() {
			raise(&l.labels.borrowed)
		}
		if s.InCamera && targets.Misses(s.Area()) {
			l.Boxes[rank] = raster.Box{}
			continue
		}
		l.writeObject(c, i, &s)
	}
}

func (l *drawList) writeObject(c *place.Columns, i int, s *place.Sprite) {
	if isIrregular(&s.Picture, c) || s.Flipped && !l.mayMirror(s.Source) {
		if c.HasLabels() {
			raise(&l.labels.irregular)
		} else {
			raise(&l.irregular)
		}
	}
	if !l.write(c.Ranks[i], s) {
		l.paintLater(c.Handles[i])
	}
}

// raise sets a flag, and leaves its cache line to all workers if it is set already.
func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}

func (l *drawList) hide(ranks []zorder.Rank) {
	for _, rank := range ranks {
		l.Boxes[rank] = raster.Box{}
	}
}

// write makes a command of a sprite that is no composite. It fails only within a scan, for want of a label.
func (l *drawList) write(rank zorder.Rank, s *place.Sprite) bool {
	if s.Label != 0 {
		return l.writeLabel(rank, *s)
	}
	l.writePicture(rank, s)
	return true
}

func (l *drawList) writePicture(rank zorder.Rank, s *place.Sprite) {
	if !l.paint(rank, &s.Picture, s.Color) {
		return
	}
	at := &s.At
	if s.Flipped && l.mayMirror(s.Source) {
		if flip, corner, is := s.Mirrored(); is {
			at = &corner
			l.mirror(&l.Paints[rank], s.W, s.H, flip)
		}
	}
	l.put(rank, &s.Picture, at, s.Sampling)
	if s.Clip != place.AllPixels {
		l.cut(rank, s.Clip)
	}
}

// mayMirror reports whether a source needs no warp to be shown flipped.
func (l *drawList) mayMirror(source raster.Source) bool {
	return source == raster.White || l.mirrors && components.Slot(source).Valid()
}

// mirror makes a paint of some size show the same texels, flipped.
func (l *drawList) mirror(p *raster.Paint, w, h int32, flip components.Flip) {
	if p.Source == raster.White {
		return
	}
	slot := components.Slot(p.Source)
	size := l.core.Surfaces.Size(slot)
	if flip.X {
		p.U = int16(int32(size.X)-w) - p.U
	}
	if flip.Y {
		p.V = int16(int32(size.Y)-h) - p.V
	}
	p.Source = l.core.Surfaces.Mirror(slot, flip)
}

// paint says what a command shows. If that is nothing, it empties the box and reports false.
func (l *drawList) paint(rank zorder.Rank, shown *place.Picture, color components.Color) (shows bool) {
	p := &l.Paints[rank]
	p.U, p.V = int16(shown.X), int16(shown.Y)
	p.Color, p.Source, p.Mode = color.ARGB, shown.Source, raster.KnownMode(color.Mode)
	if shown.Empty() || l.isClear(color) {
		l.Boxes[rank] = raster.Box{}
		return false
	}
	return true
}

// isClear reports whether nothing of a colour can change a pixel.
func (l *drawList) isClear(c components.Color) bool {
	return c.ARGB.Alpha() == 0 && (c.Mode != components.ModeCopy || !l.core.Stage.CopyClear)
}

// put says where a painted command goes.
func (l *drawList) put(rank zorder.Rank, shown *place.Picture, at *place.Placement, sampling components.Sampling) {
	switch {
	case !at.Filtered():
		l.Boxes[rank] = boxAt(at.X, at.Y, shown)
	case l.Warps == nil:
		l.lacksWarps.Store(true)
	default:
		if shown.Source == raster.White {
			sampling = components.SamplingSmooth // a fill has no texels to choose among
		}
		w := &l.Warps[rank]
		w.X, w.Y = at.X, at.Y
		w.UX, w.UY, w.VX, w.VY = at.UX, at.UY, at.VX, at.VY
		w.U, w.V, w.W, w.H = int16(shown.X), int16(shown.Y), shown.W, shown.H
		w.Source, w.Sampling, w.Cut = shown.Source, sampling, false
		l.Boxes[rank], l.Paints[rank].Source = w.Box(), raster.Warped
	}
}

func boxAt(x, y float64, shown *place.Picture) raster.Box {
	const farthest = 1 << 40 // beyond the reach of any picture, and safe to convert
	if x > -farthest && x < farthest && y > -farthest && y < farthest {
		return raster.Place(int64(x), int64(y), int64(shown.W), int64(shown.H))
	}
	return raster.Box{}
}

// cut leaves of a command only what lies in some pixels.
func (l *drawList) cut(rank zorder.Rank, clip image.Rectangle) {
	clip = clip.Intersect(image.Rect(0, 0, raster.MaxSide, raster.MaxSide))
	whole, paint := l.Boxes[rank], &l.Paints[rank]
	part := whole.Intersect(raster.Box{
		X0: int16(clip.Min.X), Y0: int16(clip.Min.Y), X1: int16(clip.Max.X), Y1: int16(clip.Max.Y),
	})
	switch {
	case part.Empty():
		part = raster.Box{}
	case paint.Source == raster.Warped:
		l.Warps[rank].Cut = part != whole
	case paint.Source != raster.White:
		paint.U += part.X0 - whole.X0
		paint.V += part.Y0 - whole.Y0
	}
	l.Boxes[rank] = part
}
