package resolve

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// resolveEach writes the commands of a batch, one object at a time.
func (l *drawList) resolveEach(c *columns, ranks []zorder.Rank) {
	if c.surfaces == nil || c.isComposite() {
		l.hide(ranks)
		return
	}
	upright := c.isUpright() && !l.camera.turns()
	var s sprite
	var last family
	for i, rank := range ranks {
		if !upright || !l.resolveUpright(&s, c, i, rank) {
			l.findSprite(&s, c, i, &last)
			l.write(rank, &s)
		}
	}
}

func (l *drawList) hide(ranks []zorder.Rank) {
	for _, rank := range ranks {
		l.Boxes[rank] = raster.Box{}
	}
}

// resolveUpright is findSprite and write for an object that has a corner, and
// reports whether it has. The sprite must be the one of the object before.
func (l *drawList) resolveUpright(s *sprite, c *columns, i int, rank zorder.Rank) bool {
	if !c.repeatsPicture(i) {
		l.findPicture(&s.picture, c, i)
	}
	x, y, upright := c.corner(i, s.dx, s.dy)
	if !upright {
		return false
	}
	scaleX, scaleY := 1.0, 1.0
	if l.camera.moves(c, i) {
		if l.sight.misses(area{x, y, x + float64(s.W), y + float64(s.H)}) {
			l.Boxes[rank] = raster.Box{}
			return true
		}
		x, y = l.camera.moveCorner(x, y)
		scaleX, scaleY = float64(l.camera.scale.X), float64(l.camera.scale.Y)
	}
	if l.rules.Snap && scaleX == 1 && scaleY == 1 {
		x, y = crowd.Snap(x), crowd.Snap(y)
	}
	if l.paint(rank, &s.picture, c.color(i)) {
		l.put(rank, &s.picture, Placement{X: x, Y: y, UX: scaleX, VY: scaleY}, c.sampling(i))
	}
	return true
}

// write makes a command of a sprite that is no composite.
func (l *drawList) write(rank zorder.Rank, s *sprite) {
	if !l.paint(rank, &s.picture, s.color) {
		return
	}
	l.put(rank, &s.picture, s.at, s.sampling)
	if s.clip != allPixels {
		l.cut(rank, s.clip)
	}
}

// paint says what a command shows. If that is nothing, it empties the box and reports false.
func (l *drawList) paint(rank zorder.Rank, shown *picture, color components.Color) (shows bool) {
	p := &l.Paints[rank]
	p.U, p.V = int16(shown.X), int16(shown.Y)
	p.Color, p.Source, p.Mode = color.ARGB, shown.source, raster.KnownMode(color.Mode)
	if shown.empty() || l.isClear(color) {
		l.Boxes[rank] = raster.Box{}
		return false
	}
	return true
}

// isClear reports whether nothing of a colour can change a pixel.
func (l *drawList) isClear(c components.Color) bool {
	return c.ARGB.Alpha() == 0 && (c.Mode != components.ModeCopy || !l.stage.CopyClear)
}

// put says where a painted command goes.
func (l *drawList) put(rank zorder.Rank, shown *picture, at Placement, sampling components.Sampling) {
	switch {
	case !at.Filtered():
		l.noteIfIrregular(shown)
		l.Boxes[rank] = boxAt(at.X, at.Y, shown)
	case l.Warps == nil:
		l.lacksWarps.Store(true)
	default:
		if shown.source == raster.White {
			sampling = components.SamplingSmooth // a fill has no texels to choose among
		}
		w := &l.Warps[rank]
		w.X, w.Y = at.X, at.Y
		w.UX, w.UY, w.VX, w.VY = at.UX, at.UY, at.VX, at.VY
		w.U, w.V, w.W, w.H = int16(shown.X), int16(shown.Y), shown.W, shown.H
		w.Source, w.Sampling, w.Cut = shown.source, sampling, false
		l.Boxes[rank], l.Paints[rank].Source = w.Box(), raster.Warped
	}
}

func boxAt(x, y float64, shown *picture) raster.Box {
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
