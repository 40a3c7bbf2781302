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
	for i := 0; i < len(ranks); {
		shown := &c.surfaces[i]
		if size := l.world.Surfaces.Size(shown.Slot); !c.hasSheets() && isCell(shown, size) {
			i += paintCells(&l.List, ranks[i:], c.surfaces[i:], size)
			continue
		}
		other, count := l.anyPicture(c, i), 1
		if other.isIrregular() {
			return false
		}
		for i+count < len(ranks) && c.repeatsPicture(i+count) {
			count++
		}
		paintAlike(&l.List, ranks[i:i+count], &other)
		i += count
	}
	if c.colored() {
		l.colorCrowd(c, ranks)
	}
	return true
}

// paintCells paints, in white, the leading objects that show cells of one slot's
// picture, and counts them. As a loop of its own it has registers enough.
func paintCells(list *raster.List, ranks []zorder.Rank, surfaces []components.Surface, size image.Point) int {
	slot := surfaces[0].Slot
	boxes := list.Boxes
	paints, surfaces := list.Paints[:len(boxes)], surfaces[:len(ranks)]
	for i, rank := range ranks {
		shown := &surfaces[i]
		if shown.Slot != slot || !isCell(shown, size) {
			return i
		}
		box, paint := &boxes[rank], &paints[rank]
		*box = raster.Box{X1: int16(shown.Source.W), Y1: int16(shown.Source.H)}
		paint.U, paint.V = int16(shown.Source.X), int16(shown.Source.Y)
		paint.Color, paint.Source, paint.Mode = components.White, raster.Source(slot), components.ModeNormal
	}
	return len(ranks)
}

// paintAlike paints one picture, in white, for all of some objects.
func paintAlike(list *raster.List, ranks []zorder.Rank, shown *picture) {
	box := raster.Box{X1: int16(shown.W), Y1: int16(shown.H)}
	paint := raster.Paint{U: int16(shown.X), V: int16(shown.Y)}
	paint.Color, paint.Source = components.White, shown.source
	boxes, paints := list.Boxes, list.Paints
	for _, rank := range ranks {
		boxes[rank] = box
		paint.CopyTo(&paints[rank])
	}
}

func (l *drawList) colorCrowd(c *columns, ranks []zorder.Rank) {
	for i, rank := range ranks {
		color, paint := c.color(i), &l.Paints[rank]
		paint.Color, paint.Mode = color.ARGB, raster.KnownMode(color.Mode)
		if l.isClear(color) {
			l.Boxes[rank] = raster.Box{}
		}
	}
}

// moveCrowd puts the boxes in their places.
func (l *drawList) moveCrowd(c *columns, ranks []zorder.Rank) (outcome crowd.Outcome) {
	if !c.isPosed() {
		switch l.camera.moved(c) {
		case 0:
			return l.loops.Move(l.Boxes, ranks, c.transforms, c.loopShifts, nil)
		case len(ranks):
			pan := l.camera.pan()
			return l.loops.Move(l.Boxes, ranks, c.transforms, c.loopShifts, &pan)
		}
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
