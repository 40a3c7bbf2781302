package resolve

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// A crowd is a batch whose objects land on whole pixels at their own sizes. It is
// resolved in two loops: one says what each object shows, and one moves the
// boxes. While objects only move, the second is enough.

// isCrowd reports whether a batch may be one. Either loop may yet find that it is not.
func (l *drawList) isCrowd(c *columns) bool {
	return l.rules.Snap && c.surfaces != nil && c.isUpright() &&
		(!l.camera.warps() || l.camera.moved(c) == 0)
}

// isIrregular reports whether a picture's box does not simply go where its object does.
func (p *picture) isIrregular() bool {
	return p.dx != 0 || p.dy != 0 || max(p.W, p.H) >= raster.MaxSide
}

func (l *drawList) noteIfIrregular(shown *picture) {
	if shown.isIrregular() && !l.irregular.Load() {
		l.irregular.Store(true)
	}
}

// paintCrowd writes the paints, and boxes of the right sizes. It gives up at an irregular picture.
func (l *drawList) paintCrowd(c *columns, ranks []zorder.Rank) bool {
	var other picture // the last that is no plain cell
	var size image.Point
	slot := components.Slot(-1)
	color, colored, hasSheets := c.color(0), c.colored(), c.hasSheets()
	boxes, paints, surfaces := l.Boxes, l.Paints, c.surfaces[:len(ranks)]
	for i, rank := range ranks {
		shown := &surfaces[i]
		if shown.Slot != slot {
			slot, size = shown.Slot, l.world.Surfaces.Size(shown.Slot)
		}
		part, source := &shown.Source, raster.Source(slot)
		if hasSheets || !isCell(shown, size) {
			if !c.repeatsPicture(i) {
				other = l.anyPicture(c, i)
				if other.isIrregular() {
					return false
				}
			}
			part, source = &other.Rect, other.source
		}
		if colored {
			color = c.color(i)
		}
		paint, box := &paints[rank], &boxes[rank]
		paint.U, paint.V = int16(part.X), int16(part.Y)
		paint.Color, paint.Source, paint.Mode = color.ARGB, source, color.Mode
		*box = raster.Box{X1: int16(part.W), Y1: int16(part.H)}
		if l.isClear(color) {
			*box = raster.Box{}
		}
	}
	return true
}

// moveCrowd puts the boxes in their places.
func (l *drawList) moveCrowd(c *columns, ranks []zorder.Rank) (outcome crowd.Outcome) {
	if moved := l.camera.moved(c); !c.isPosed() && (moved == 0 || moved == len(ranks)) {
		var pan crowd.Pan
		if moved > 0 {
			pan = l.camera.pan()
		}
		return l.loops.Move(l.Boxes, ranks, c.transforms, c.loopShifts, &pan)
	}
	for i, rank := range ranks {
		x, y, upright := c.corner(i, 0, 0)
		if !upright {
			return crowd.TooFar // which likewise calls for the general path
		}
		if l.camera.moves(c, i) {
			x, y = l.camera.moveCorner(x, y)
		}
		outcome |= crowd.Move(&l.Boxes[rank], x, y)
	}
	return outcome
}

// repeatsPicture reports whether an object is known to show what the one before it does.
func (c *columns) repeatsPicture(i int) bool {
	return i > 0 && !c.hasSheets() && sameSurface(&c.surfaces[i], &c.surfaces[i-1])
}

// sameSurface is ==, but without a call.
func sameSurface(a, b *components.Surface) bool {
	return a.Source == b.Source && a.Slot == b.Slot && a.Blank == b.Blank
}
