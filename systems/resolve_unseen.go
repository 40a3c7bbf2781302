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

	// The objects that it is of, and the world's layout when the batch last had those.
	handles []components.Handle
	layout  uint64
}

// fitBounds gives each batch its bounds, unless any object may have moved.
func (l *drawList) fitBounds() {
	if l.scan > scanSeen {
		l.forgetBoundsIn(math.MinInt32, math.MaxInt32)
		return
	}
	batches := len(l.core.Batches())
	l.bounds = append(l.bounds, make([]batchBounds, max(batches-len(l.bounds), 0))...)[:batches]
}

// areaOf finds none unless the camera moves all of the batch, and nothing else could.
func (l *drawList) areaOf(c *place.Columns) place.Area {
	if c.IsComposite() || c.Parents == nil && l.Camera.Moved(c) < len(c.Handles) {
		return place.Everywhere
	}
	area := place.Area{X0: math.Inf(1), Y0: math.Inf(1), X1: math.Inf(-1), Y1: math.Inf(-1)}
	resting := l.Scene
	resting.Camera = l.Camera.AtRest()
	var shown place.Picture
	var s place.Sprite
	var last place.Family
	for i := range c.Surfaces {
		if !c.RepeatsPicture(i) {
			l.FindPicture(&shown, c, i)
		}
		own, shifted := c.OwnArea(i, &shown)
		if !shifted || c.Parents != nil {
			if resting.FindSprite(&s, c, i, &last); s.Lags || !s.InCamera && !s.Empty() {
				return place.Everywhere
			}
			own = s.Area() // which may have been snapped, as it is not before a zoom
			own = place.Area{X0: own.X0 - 1, Y0: own.Y0 - 1, X1: own.X1 + 1, Y1: own.Y1 + 1}
		}
		area.X0, area.X1 = min(area.X0, own.X0), max(area.X1, own.X1)
		area.Y0, area.Y1 = min(area.Y0, own.Y0), max(area.Y1, own.Y1)
	}
	return area
}

// hideIfUnseen reports whether a batch is out of sight, and then empties its commands.
func (l *drawList) hideIfUnseen(b *batchBounds, c *place.Columns) bool {
	layout := l.core.Layout()
	if !b.known || b.layout != layout && !slices.Equal(b.handles, c.Handles) {
		*b = batchBounds{
			known: true, area: l.areaOf(c), lowest: slices.Min(c.Handles), highest: slices.Max(c.Handles),
			handles: append(b.handles[:0], c.Handles...),
		}
	}
	unseen := l.sight.Misses(b.area)
	if unseen && !b.hidden {
		l.hide(c.Ranks)
	}
	b.hidden, b.layout = unseen, layout
	return unseen
}

// forgetBounds drops those of the batches that may hold any of some objects, which it may sort.
func (l *drawList) forgetBounds(changed []components.Handle) {
	if len(changed) == 0 || !slices.ContainsFunc(l.bounds, func(b batchBounds) bool { return b.known }) {
		return
	}
	slices.Sort(changed)
	for i := range l.bounds {
		b := &l.bounds[i]
		if at, _ := slices.BinarySearch(changed, b.lowest); at < len(changed) && changed[at] <= b.highest {
			b.known = false
		}
	}
}

func (l *drawList) forgetBoundsIn(lowest, highest components.Handle) {
	for i := range l.bounds {
		if b := &l.bounds[i]; highest >= b.lowest && lowest <= b.highest {
			b.known = false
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
	l.scan = scanAll
	l.scanBatches()
	l.refreshComposites()
	l.sortLayers()
}
