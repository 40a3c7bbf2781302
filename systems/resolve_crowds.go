package systems

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// A crowd is a batch whose objects land on whole pixels at their own sizes. It is
// resolved in two loops: one says what each object shows, and one moves the
// boxes. While objects only move, the second is enough.

// isCrowd reports whether a batch may be one. Either loop may yet find that it is not.
func (l *drawList) isCrowd(c *place.Columns) bool {
	plain := c.Surfaces != nil && c.OnlyShifts() && !c.IsComposite() && !c.HasClips()
	return l.core.Rules.Snap && plain && (!l.Camera.Warps() || c.Parents != nil || l.Camera.Moved(c) == 0)
}

// isIrregular reports whether a picture's box does not simply go where its object does.
func isIrregular(p *place.Picture, c *place.Columns) bool {
	if p.Label != 0 && (p.IsLarge() || !c.HasLabels() || c.HasShapes() && p.MayBeLevelled()) {
		return true
	}
	cut := p.W != p.WholeW || p.H != p.WholeH
	return p.DX != 0 || p.DY != 0 || max(p.W, p.H) >= raster.MaxSide || cut && (c.Pivots != nil || c.Flips != nil) && !p.Empty()
}

// paintCrowd writes the paints, and boxes of the right sizes. It gives up at an irregular picture.
func (l *drawList) paintCrowd(c *place.Columns) bool {
	var other place.Picture
	for i := 0; i < len(c.Ranks); {
		shown := &c.Surfaces[i]
		if size := l.core.Surfaces.Size(shown.Slot); !c.HasSheets() && place.IsCell(shown, size) {
			i += paintCells(&l.List, c.Ranks[i:], c.Surfaces[i:], size)
			continue
		}
		if l.FindPicture(&other, c, i); isIrregular(&other, c) {
			return false
		}
		count := 1
		for i+count < len(c.Ranks) && c.RepeatsPicture(i+count) {
			count++
		}
		paintAlike(&l.List, c.Ranks[i:i+count], &other)
		i += count
	}
	if c.Colored() || c.Parents != nil {
		l.colorCrowd(c)
	}
	return l.mirrorCrowd(c)
}

// mirrorCrowd flips the paints, which moves no box. It gives up at a picture that has no mirror.
func (l *drawList) mirrorCrowd(c *place.Columns) bool {
	for i, flip := range c.Flips {
		box, paint := l.Boxes[c.Ranks[i]], &l.Paints[c.Ranks[i]]
		switch {
		case !flip.X && !flip.Y || box.Empty():
		case l.mayMirror(paint.Source):
			l.mirror(paint, int32(box.X1), int32(box.Y1), flip)
		default:
			return false
		}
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
		if shown.Slot != slot || !place.IsCell(shown, size) {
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
func paintAlike(list *raster.List, ranks []zorder.Rank, shown *place.Picture) {
	box := raster.Box{X1: int16(shown.W), Y1: int16(shown.H)}
	paint := raster.Paint{U: int16(shown.X), V: int16(shown.Y)}
	paint.Color, paint.Source = components.White, shown.Source
	if shown.Label != 0 {
		paint.Source = raster.White // until it is revealed
	}
	boxes, paints := list.Boxes, list.Paints
	for _, rank := range ranks {
		boxes[rank] = box
		paint.CopyTo(&paints[rank])
	}
}

func (l *drawList) colorCrowd(c *place.Columns) {
	var family place.Family
	for i, rank := range c.Ranks {
		color, paint := c.Color(i), &l.Paints[rank]
		if c.Parents != nil {
			color.ARGB = l.FamilyAbove(c, i, &family).Fade(color.ARGB)
		}
		paint.Color, paint.Mode = color.ARGB, raster.KnownMode(color.Mode)
		if l.isClear(color) {
			l.Boxes[rank] = raster.Box{}
		}
	}
}

// moveCrowd puts the boxes in their places.
func (l *drawList) moveCrowd(c *place.Columns) place.Outcome {
	var pan place.Pan
	pan.X, pan.Y = l.Camera.Pan()
	switch {
	case c.IsPosed():
	case c.HasShapes() && c.Pivots == nil:
		return l.moveShapes(c, pan)
	case c.Parents == nil:
		switch moved := l.Camera.Moved(c); {
		case moved > 0 && moved < len(c.Ranks):
		case c.Pivots == nil && moved == 0:
			return l.loops.Move(l.Boxes, c.Ranks, c.Transforms, c.LoopShifts, nil)
		case c.Pivots == nil:
			return l.loops.Move(l.Boxes, c.Ranks, c.Transforms, c.LoopShifts, &pan)
		case c.LoopShifts == nil && moved == 0:
			return place.MovePivoted(l.Boxes, c, place.Pan{})
		case c.LoopShifts == nil:
			return place.MovePivoted(l.Boxes, c, pan)
		}
	case c.Pivots == nil && c.LoopShifts == nil && !l.Camera.Warps():
		if outcome, all := l.families.MoveChildren(l.Boxes, c, pan); all {
			return outcome
		}
	}
	return l.moveEach(c)
}

// moveEach takes the steps of [place.Scene.FindSprite] that do not warp.
func (l *drawList) moveEach(c *place.Columns) (outcome place.Outcome) {
	var family place.Family
	panX, panY := l.Camera.Pan()
	for i, rank := range c.Ranks {
		box := &l.Boxes[rank]
		x, y := c.FromPivot(i, 0, 0, float64(box.X1-box.X0), float64(box.Y1-box.Y0))
		x, y, shifted := c.Corner(i, x, y)
		inCamera := l.Camera.Moves(c, i)
		if c.Parents != nil {
			f := l.FamilyAbove(c, i, &family)
			x, y, inCamera = f.At.X+x, f.At.Y+y, f.InCamera
			shifted = shifted && f.OnlyShifts && (!inCamera || !l.Camera.Warps())
		}
		if !shifted {
			return place.TooFar
		}
		if inCamera {
			x, y = x+panX, y+panY
		}
		outcome |= place.MoveBox(box, x, y)
	}
	return outcome
}
