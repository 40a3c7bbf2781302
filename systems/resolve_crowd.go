package systems

import (
	"example.com/maid/components"
	"example.com/maid/internal/raster"
	"example.com/maid/internal/zorder"
)

// isCrowd reports whether a batch's objects can only be shifted, and by a loop at most.
func (l *looks) isCrowd() bool {
	return l.poses == nil && l.scales == nil && l.turns == nil && l.shifts == nil &&
		l.loopScales == nil && l.loopTurns == nil && l.cells == nil && l.loopCells == nil
}

// resolveCrowd is resolveObject for each of a crowd. Neighbours mostly show the
// same picture, which is then clipped once, and only their corners are left.
func (r *Resolve) resolveCrowd(l *looks, ranks []zorder.Rank) {
	boxes, paints := r.stage.List.Boxes, r.stage.List.Paints
	surfaces, transforms, shifts := l.surfaces[:len(ranks)], l.transforms[:len(ranks)], l.loopShifts
	colored, filmed, snaps := l.colored(), r.cameraRange.Count > 0, r.stage.Rules.Snap

	last, shown := surfaces[0], r.picture(l, 0)
	for i, rank := range ranks {
		if surfaces[i] != last {
			last, shown = surfaces[i], r.picture(l, i)
		}
		x, y := float64(transforms[i].X)+shown.dx, float64(transforms[i].Y)+shown.dy
		if shifts != nil {
			x, y = x+float64(shifts[i].Value.X), y+float64(shifts[i].Value.Y)
		}
		left, top := snap(x), snap(y)
		color := components.Color{ARGB: components.White}
		if colored {
			color = l.color(i)
		}
		const near = raster.MaxSide
		if !(left > -near && left < near && top > -near && top < near) || !snaps && (left != x || top != y) ||
			shown.source == raster.White || color.ARGB.Alpha() == 0 || filmed && r.cameraRange.Contains(l.handles[i]) {
			r.resolveObject(l, i, rank)
			continue
		}
		paint := &paints[rank]
		boxes[rank], paint.U, paint.V = raster.Place(int64(left), int64(top), shown.w, shown.h), int16(shown.x), int16(shown.y)
		paint.Ink = raster.Ink{Color: color.ARGB, Source: shown.source, Mode: color.Mode}
	}
}
