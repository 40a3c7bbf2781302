package resolve

import (
	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// resolveBatch writes the commands of a batch. It returns the size of their
// boxes, if later moves need only shift them.
func (l *drawList) resolveBatch(c *columns, ranks []zorder.Rank) crowd.Size {
	if c.surfaces == nil {
		for _, rank := range ranks {
			l.Boxes[rank] = raster.Box{}
		}
		return crowd.Size{}
	}
	if l.isCrowd(c) {
		if size, ok := l.resolveCrowd(c, ranks); ok {
			return size
		}
	}
	l.resolveEach(c, ranks)
	return crowd.Size{}
}

func (l *drawList) resolveEach(c *columns, ranks []zorder.Rank) {
	var shown picture
	for i, rank := range ranks {
		if i == 0 || c.hasSheets() || c.surfaces[i] != c.surfaces[i-1] {
			shown = l.picture(c, i)
		}
		if !l.paint(rank, &shown, c.color(i)) {
			continue
		}
		if x, y, shifts := l.shift(c, i, &shown); shifts && l.rules.Snap {
			l.Boxes[rank] = boxAt(crowd.Snap(x), crowd.Snap(y), &shown)
		} else {
			l.put(rank, &shown, l.place(c, i, &shown))
		}
	}
}

// paint says what a command shows. If that is nothing, it empties the box and reports false.
func (l *drawList) paint(rank zorder.Rank, shown *picture, color components.Color) (shows bool) {
	p := &l.Paints[rank]
	p.U, p.V = int16(shown.X), int16(shown.Y)
	p.Color, p.Source, p.Mode = color.ARGB, shown.source, color.Mode

	storesClear := color.Mode == components.ModeCopy && l.stage.CopyClear
	if shown.Empty() || color.ARGB.Alpha() == 0 && !storesClear {
		l.Boxes[rank] = raster.Box{}
		return false
	}
	return true
}

// put says where a painted command goes.
func (l *drawList) put(rank zorder.Rank, shown *picture, at Placement) {
	switch {
	case !at.Filtered():
		l.Boxes[rank] = boxAt(at.X, at.Y, shown)
	case l.Warps == nil:
		l.lacksWarps.Store(true)
	default:
		warp := &l.Warps[rank]
		*warp = raster.Warp{
			X: at.X, Y: at.Y, UX: at.UX, UY: at.UY, VX: at.VX, VY: at.VY,
			W: int32(shown.W), H: int32(shown.H), U: int16(shown.X), V: int16(shown.Y), Source: shown.source,
		}
		l.Boxes[rank], l.Paints[rank].Source = warp.Box(), raster.Warped
	}
}

func boxAt(x, y float64, shown *picture) raster.Box {
	const farthest = 1 << 40 // beyond the reach of any picture, and safe to convert
	if x > -farthest && x < farthest && y > -farthest && y < farthest {
		return raster.Place(int64(x), int64(y), shown.W, shown.H)
	}
	return raster.Box{}
}
