package systems

import (
	"image"
	"math"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/world/stage"
)

// batchBounds is where the objects of a still batch are before the camera moves them.
// With it, a batch that is out of sight costs nothing while only the camera moves.
type batchBounds struct {
	known           bool
	area            place.Area
	lowest, highest components.Handle
	hidden          bool // its commands are all empty
}

// boundsOf finds no area unless the camera moves all of the batch, and nothing else could.
func (l *drawList) boundsOf(c *place.Columns) batchBounds {
	b := batchBounds{known: true, area: place.Everywhere, lowest: slices.Min(c.Handles), highest: slices.Max(c.Handles)}
	if c.Parents != nil || c.IsComposite() || l.Camera.Moved(c) < len(c.Handles) {
		return b
	}
	area := place.Area{X0: math.Inf(1), Y0: math.Inf(1), X1: math.Inf(-1), Y1: math.Inf(-1)}
	var shown place.Picture
	for i := range c.Surfaces {
		if !c.RepeatsPicture(i) {
			l.FindPicture(&shown, c, i)
		}
		w, h := float64(shown.WholeW), float64(shown.WholeH)
		x, y := c.FromPivot(i, 0, 0, w, h)
		x, y, shifted := c.Corner(i, x, y)
		if !shifted {
			return b
		}
		area.X0, area.X1 = min(area.X0, x), max(area.X1, x+w)
		area.Y0, area.Y1 = min(area.Y0, y), max(area.Y1, y+h)
	}
	b.area = area
	return b
}

// hideIfUnseen reports whether a batch is out of sight, and then empties its commands.
func (l *drawList) hideIfUnseen(b *batchBounds, c *place.Columns) bool {
	if !b.known {
		*b = l.boundsOf(c)
	}
	unseen := l.sight.Misses(b.area)
	if unseen && !b.hidden {
		l.hide(c.Ranks)
	}
	b.hidden = unseen
	return unseen
}

// forgetBounds drops those of the batches that may hold any of some objects.
func (l *drawList) forgetBounds(changed []components.Handle) {
	const few = 64
	if len(changed) > few {
		l.bounds = l.bounds[:0]
	}
	for _, h := range changed {
		for i := range l.bounds {
			if b := &l.bounds[i]; h >= b.lowest && h <= b.highest {
				*b = batchBounds{}
			}
		}
	}
}

// widen makes the list fit every target that a pass may now have. That changes
// nothing on the canvas.
func (l *drawList) widen() {
	reach := l.reach
	for _, slot := range [...]components.Slot{l.core.Stage.Target, stage.OldSlot, stage.NewSlot} {
		size := l.core.Surfaces.Size(slot)
		reach = image.Pt(max(reach.X, size.X), max(reach.Y, size.Y))
	}
	if reach == l.reach {
		return
	}
	l.reach, l.sight = reach, l.Camera.Sight(reach)
	if l.Camera != (place.Camera{}) {
		l.scan = scanAll
		l.scanBatches()
	}
	l.refreshComposites()
}
