package resolve

import (
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/zorder"
)

// sweep says what a refresh does to every batch, beyond the objects that are listed as changed.
type sweep uint8

const (
	sweepNothing sweep = iota
	sweepSeen          // the camera has moved
	sweepPlaces        // any object may have
	sweepAll
)

// sweepFor returns the least sweep that some changes and a new camera call for.
func (l *drawList) sweepFor(changes journal.Changes, c camera) sweep {
	w := l.world
	otherCamera := c.handles != l.camera.handles || c.warps() != l.camera.warps()
	switch {
	case changes.All || otherCamera || w.Surfaces.ResizedSince(l.seenSurfaces):
		return sweepAll
	case changes.AllMoved || w.Children.Len() > journal.Room(w.Len()):
		return sweepPlaces
	case c != l.camera:
		return sweepSeen
	}
	return sweepNothing
}

// chooseSweep returns a sweep that does at least what is needed. The choice may
// depend on the cache, so it must change neither a pixel nor a script's steps.
func (l *drawList) chooseSweep(
	needed sweep, order zorder.Renumbering, changes journal.Changes, drawing Drawing,
) sweep {
	renumbered := max(order.Ranks, l.ranks) - order.Kept
	switch {
	case renumbered > journal.Room(l.world.Len()):
		return sweepAll
	case l.isMany(len(changes.Touched)):
		return sweepAll
	case l.isMany(len(changes.Moved)), drawing == DrawAll && len(changes.Moved) > 0:
		return max(needed, sweepPlaces)
	case drawing == DrawAll && needed == sweepNothing:
		return sweepAll
	}
	return needed
}

// isMany reports whether a sweep beats looking up so many objects. It takes far
// less for each, but has the whole canvas drawn again.
func (l *drawList) isMany(listed int) bool {
	const few, sweptPerLookup = 256, 16
	return listed > few && listed*sweptPerLookup > l.world.Len()
}

func (l *drawList) sweepBatches() {
	w := l.world
	if l.sweep == sweepNothing {
		return
	}
	if l.sweep == sweepAll {
		l.irregular.Store(false)
	}
	batches := len(w.Batches())
	if l.sweep > sweepSeen || w.Layout() != l.seenLayout {
		l.surveys = l.surveys[:0]
	} else if len(l.surveys) == 0 {
		l.surveys = append(l.surveys, make([]survey, batches)...)
	}
	l.seenLayout = w.Layout()
	l.withWarps(func() { w.Parallel(l.visit) })
}

func (l *drawList) sweepBatch(index int, b world.Batch) {
	var c columns
	c.read(l.world, b)
	ranks := l.world.Rank.Read(b)
	if len(l.surveys) > 0 && l.hideIfUnseen(&l.surveys[index], &c, ranks) {
		return
	}
	if l.isCrowd(&c) {
		sizesHold := l.sweep < sweepAll && !l.irregular.Load()
		if sizesHold && l.moveCrowd(&c, ranks) == 0 {
			return
		}
		if l.paintCrowd(&c, ranks) && l.moveCrowd(&c, ranks)&crowd.TooFar == 0 {
			return
		}
	}
	l.resolveEach(&c, ranks)
}
