package resolve

import (
	"math"
	"slices"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// drawList is a cache: a command for each object, by rank, and where on the
// canvas the commands have changed.
type drawList struct {
	raster.List
	view
	damage raster.Damage

	world *world.World
	stage *stage.Stage
	loops crowd.Loops

	seenSurfaces surface.Version
	seenPolygons uint64
	crowds       []crowd.Size           // of each batch that is one, while objects only move
	visit        func(int, world.Batch) // refreshBatch, bound once
	lacksWarps   atomic.Bool            // most lists need no room for them
}

// outdated reports whether the world may have changed since the last refresh.
func (l *drawList) outdated() bool {
	w, changes := l.world, l.world.Changes()
	return changes.All || len(changes.Touched) > 0 ||
		w.Surfaces.Version() != l.seenSurfaces || w.Polygons.Edits() != l.seenPolygons
}

// refresh brings the list up to date, and returns how many objects that took.
func (l *drawList) refresh(drawing Drawing) (resolved int) {
	w, changes := l.world, l.world.Changes()
	lowest, reordered := w.Order.Renumber(w.Workers)
	if w.Surfaces.ResizedSince(l.seenSurfaces) {
		changes = journal.Changes{All: true}
	}
	shifted := 0 // objects that come or go shift the commands of all those above them
	if reordered {
		shifted = max(w.Len(), len(l.Boxes)) - int(w.Order.RankOf(int64(lowest)))
	}
	changed := changes.All || len(changes.Touched) > 0 || reordered
	if !changed || !changes.OnlyMoves {
		l.crowds = l.crowds[:0]
	}

	l.view = viewOf(w)
	if changes.All || shifted > journal.Capacity || drawing == DrawAll {
		resolved = w.Len()
		l.refreshAll()
		if changed {
			l.damage.AddAll()
		}
	} else {
		resolved = shifted + len(changes.Touched)
		if reordered {
			l.refreshFrom(lowest)
		}
		for _, h := range changes.Touched {
			l.refreshOne(h)
		}
	}
	w.Journal.Reset()
	return resolved
}

func (l *drawList) refreshAll() {
	l.Resize(l.world.Len())
	if batches := len(l.world.Batches()); len(l.crowds) != batches {
		l.crowds = slices.Grow(l.crowds[:0], batches)[:batches]
		clear(l.crowds)
	}
	l.withWarps(func() { l.world.Parallel(l.visit) })
}

// refreshBatch resolves a batch, unless it is a crowd that has only moved.
func (l *drawList) refreshBatch(index int, b world.Batch) {
	var c columns
	c.read(l.world, b)
	ranks, size := l.world.Rank.Read(b), &l.crowds[index]
	if *size == (crowd.Size{}) || !l.placeCrowd(&c, ranks, *size) {
		*size = l.resolveBatch(&c, ranks)
	}
}

// withWarps runs resolve, and again if it found no room for a warp.
func (l *drawList) withWarps(resolve func()) {
	resolve()
	if l.lacksWarps.Swap(false) {
		l.AllowWarps()
		resolve()
	}
}

func (l *drawList) refreshFrom(lowest components.Handle) {
	kept := min(l.world.Len(), len(l.Boxes))
	for _, gone := range l.Boxes[kept:] {
		l.damage.Add(gone)
	}
	l.Resize(l.world.Len())
	clear(l.Boxes[kept:])
	for h := range l.world.Order.From(lowest) {
		l.refreshOne(h)
	}
}

// refreshOne resolves an object, if it exists, and marks the pixels that this changes.
func (l *drawList) refreshOne(h components.Handle) {
	b, found := l.world.BatchOf(h)
	if !found {
		return
	}
	var c columns
	c.read(l.world, b)
	ranks := l.world.Rank.Read(b)
	before := l.Command(int(ranks[0]))
	l.withWarps(func() { l.resolveBatch(&c, ranks) })
	if after := l.Command(int(ranks[0])); after != before {
		l.damage.Add(before.Box)
		l.damage.Add(after.Box)
	}
}

// damagePainted marks what shows a slot that has other pixels than at the last
// call, and any polygon that has changed. It reports whether the canvas shows any.
func (l *drawList) damagePainted() (shown bool) {
	w, seen := l.world, l.seenSurfaces
	painted := func(slot components.Slot) bool { return slot.Valid() && w.Surfaces.ChangedSince(slot, seen) }
	if w.Polygons.Edits() != l.seenPolygons {
		l.seenPolygons = w.Polygons.Edits()
		l.damage.AddAll()
	}
	if w.Surfaces.Version() == seen {
		return false
	}
	l.seenSurfaces = w.Surfaces.Version()
	for polygon := range w.Polygons.In(world.AllHandles) {
		if slices.ContainsFunc(polygon.Shape.Textures[:], painted) {
			l.damage.AddAll()
			return true
		}
	}
	for i, box := range l.Boxes {
		if l.onCanvas(box) && painted(l.slotOf(i)) {
			l.damage.Add(box)
			shown = true
		}
	}
	return shown
}

// slotOf returns the slot that a command shows, which is invalid for a fill.
func (l *drawList) slotOf(i int) components.Slot {
	if l.Paints[i].Source == raster.Warped {
		return components.Slot(l.Warps[i].Source)
	}
	return components.Slot(l.Paints[i].Source)
}

func (l *drawList) onCanvas(box raster.Box) bool {
	return !box.Intersect(boxOf(l.world.Config.Size)).Empty()
}

// appendShown appends the commands that reach the canvas.
func (l *drawList) appendShown(commands []raster.Command) []raster.Command {
	for i, box := range l.Boxes {
		if l.onCanvas(box) {
			commands = append(commands, l.Command(i))
		}
	}
	return commands
}

// rankOf counts the commands whose handles are below one.
func (l *drawList) rankOf(handle int64) int {
	return min(int(l.world.Order.RankOf(max(handle, math.MinInt32))), len(l.Boxes))
}
