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
	pieces     []raster.Command // a copy of those, for comparing

	// Objects that no target would show may be left out.
	reach image.Point // the size of the largest target so far
	sight area        // what the camera shows of the world in it

	seenSurfaces surface.Version
	seenPolygons uint64
	seenLayout   uint64
	seenObjects  int

	sweep      sweep
	surveys    []survey               // by batch
	visit      func(int, world.Batch) // sweepBatch, bound once
	lacksWarps atomic.Bool            // most lists need no room for them
	irregular  atomic.Bool            // some box cannot be moved as a crowd's is
}

// sweep says what a refresh does to every batch, beyond the objects that are listed as changed.
type sweep uint8

const (
	sweepNothing sweep = iota
	sweepSeen          // the camera has moved
	sweepPlaces        // any object may have
	sweepAll
)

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
	resolved = order.Displaced + len(changes.Touched) + len(changes.Moved)
	if needed != sweepNothing {
		resolved = w.Len()
		l.damage.AddAll()
	}

	l.sweep = needed
	switch {
	case max(order.Ranks, l.ranks)-order.Kept > journal.Room(w.Len()):
		l.sweep = sweepAll
		l.damage.AddAll()
	case drawing == DrawAll && needed <= sweepSeen && len(changes.Moved) > 0:
		l.sweep = sweepPlaces
	case drawing == DrawAll && needed == sweepNothing:
		l.sweep = sweepAll
	}
	if l.sweep == sweepPlaces && l.irregular.Load() {
		l.sweep = sweepAll
	}
	if drawing == DrawAll && (changes.Any() || w.Len() != l.seenObjects) {
		l.damage.AddAll()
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

// renumber empties the commands of the objects that went or have new ranks, and drops the pieces.
func (l *drawList) renumber(order zorder.Renumbering) {
	kept := min(order.Kept, l.ranks)
	for _, rank := range order.Vacated {
		if int(rank) < kept {
			l.damage.Add(l.Boxes[rank])
			l.Boxes[rank] = raster.Box{}
		}
	}
	if l.sweep == sweepNothing {
		for _, gone := range l.Boxes[min(order.Ranks, l.ranks):l.ranks] {
			l.damage.Add(gone)
		}
	}
	known := min(order.Ranks, l.ranks)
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

// widen makes the list fit every target that a plan may now have. That changes nothing on the canvas.
func (l *drawList) widen() {
	reach := l.reach
	for _, slot := range [...]components.Slot{l.stage.Target, stage.OldSlot, stage.NewSlot} {
		size := l.world.Surfaces.Size(slot)
		reach = image.Pt(max(reach.X, size.X), max(reach.Y, size.Y))
	}
	if reach == l.reach {
		return
	}
	l.reach, l.sight = reach, l.camera.sight(reach)
	if l.camera != (camera{}) {
		l.sweep = sweepAll
		l.sweepBatches()
	}
	l.refreshComposites()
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
	after := l.Command(int(ranks[0]))
	l.damageIfChanged(&before, &after)
}

func (l *drawList) damageIfChanged(before, after *raster.Command) {
	if *before != *after {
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
