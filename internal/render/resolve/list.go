package resolve

import (
	"image"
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
	"example.com/maid/internal/world/zorder"
)

// drawList is a cache: a command for each object, by rank, and where on the
// canvas the commands have changed.
type drawList struct {
	raster.List
	view
	damage raster.Damage

	stage *stage.Stage
	loops crowd.Loops

	ranks      int // the commands from here on are pieces
	composites []composite
	pieces     []drawnPiece // a copy of those, for comparing

	// Objects that no target would show may be left out.
	reach image.Point // the size of the largest target so far
	sight area        // what the camera shows of the world in it

	seenSurfaces surface.Version
	seenPolygons uint64
	polygonRanks []int
	seenLayout   uint64
	seenObjects  int

	sweep      sweep
	surveys    []survey               // by batch
	visit      func(int, world.Batch) // sweepBatch, bound once
	lacksWarps atomic.Bool            // most lists need no room for them
	irregular  atomic.Bool            // some box cannot be moved as a crowd's is
}

// outdated reports whether the world may have changed since the last refresh.
func (l *drawList) outdated() bool {
	w := l.world
	return w.Changes().Any() || w.Len() != l.seenObjects || len(l.composites) > 0 ||
		w.Surfaces.Version() != l.seenSurfaces || w.Polygons.Edits() != l.seenPolygons ||
		viewOf(w).camera != l.camera
}

// refresh brings the list up to date. It returns the most objects that this can
// have taken, which depends on the changes alone.
func (l *drawList) refresh(drawing Drawing) (resolved int) {
	w, changes := l.world, l.world.Changes()
	order := w.Order().Renumber(w.Workers)
	v := viewOf(w)
	needed := l.sweepFor(changes, v.camera)
	resolved = w.Len()
	if needed == sweepNothing {
		resolved = order.Displaced + len(changes.Touched) + len(changes.Moved)
	}

	l.sweep = l.chooseSweep(needed, order, changes, drawing)
	unchanged := needed == sweepNothing && !changes.Any() && order.Kept == l.ranks
	if l.sweep != sweepNothing && !unchanged {
		l.damage.AddAll() // since a sweep marks none
	}

	l.view, l.sight = v, v.camera.sight(l.reach)
	l.renumber(order)
	if l.sweep < sweepAll {
		l.refreshListed(order, changes)
	}
	l.sweepBatches()
	l.refreshComposites()
	l.seenObjects = w.Len()
	w.Journal.Reset(w.Len())
	return resolved
}

// renumber fits the list to new ranks. It empties the commands of the objects
// that went, and drops the pieces.
func (l *drawList) renumber(order zorder.Renumbering) {
	kept := min(order.Kept, l.ranks)
	for _, rank := range order.Vacated {
		if int(rank) < kept {
			l.damage.Add(l.Boxes[rank])
			l.Boxes[rank] = raster.Box{}
		}
	}
	known := min(order.Ranks, l.ranks)
	for _, gone := range l.Boxes[known:l.ranks] {
		l.damage.Add(gone)
	}
	l.ranks = order.Ranks
	l.Resize(l.ranks)
	clear(l.Boxes[known:])
}

// refreshListed resolves the objects that the sweep would not.
func (l *drawList) refreshListed(order zorder.Renumbering, changes journal.Changes) {
	if order.Kept < order.Ranks {
		l.surveys = l.surveys[:0]
		for h := range l.world.Order().From(order.Lowest) {
			l.refreshOne(h)
		}
	}
	l.refreshEach(changes.Touched)
	if l.sweep < sweepPlaces {
		l.refreshEach(changes.Moved)
	}
	if l.sweep == sweepNothing {
		for _, child := range l.world.Children.Handles() { // of whose parents any may have changed
			l.refreshOne(child)
		}
	}
}

func (l *drawList) refreshEach(handles []components.Handle) {
	l.forgetSurveys(handles)
	for _, h := range handles {
		l.refreshOne(h)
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
	l.withWarps(func() { l.resolveEach(&c, ranks) })
	if after := l.Command(int(ranks[0])); after != before {
		l.damage.Add(before.Box)
		l.damage.Add(after.Box)
	}
}

// damagePainted marks what shows a slot that has other pixels than at the last
// call, and any polygon that has changed. It reports whether the canvas shows any.
func (l *drawList) damagePainted() (shown bool) {
	w, seen := l.world, l.seenSurfaces
	painted := func(slot components.Slot) bool {
		return raster.HasSlot(slot) && w.Surfaces.ChangedSince(slot, seen)
	}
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

// damagePassedPolygons marks everything if a polygon lies at another rank than at
// the last call. An object may then have passed it, and yet have kept its own rank.
func (l *drawList) damagePassedPolygons() {
	before := l.polygonRanks
	l.polygonRanks = l.polygonRanks[:0]
	for polygon := range l.world.Polygons.In(world.AllHandles) {
		i, rank := len(l.polygonRanks), l.rankOf(int64(polygon.Handle))
		if i >= len(before) || before[i] != rank {
			l.damage.AddAll()
		}
		l.polygonRanks = append(l.polygonRanks, rank)
	}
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

// appendShown appends the commands that reach the canvas, from back to front.
func (l *drawList) appendShown(commands []raster.Command) []raster.Command {
	l.eachRun(0, l.ranks, func(from, to int) {
		for i := from; i < to; i++ {
			if l.onCanvas(l.Boxes[i]) {
				commands = append(commands, l.Command(i))
			}
		}
	})
	return commands
}

// rankOf returns the rank that parts the objects below a handle from the rest.
func (l *drawList) rankOf(handle int64) int {
	return min(int(l.world.Order().RankOf(max(handle, math.MinInt32))), l.ranks)
}
