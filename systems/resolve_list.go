package systems

import (
	"image"
	"math"
	"slices"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// drawList is Resolve's cache: a command for each object, by rank, and where on the
// canvas the commands have changed.
type drawList struct {
	raster.List
	place.Scene
	damage raster.Damage

	core  *world.Core
	loops place.Loops

	ranks      int // the commands from here on are pieces
	composites composites
	depths     depths
	labels     labelling
	families   place.Families
	mirrors    bool // there is room for them

	// Objects that no target would show may be left out.
	reach image.Point // the size of the largest target so far
	sight place.Area  // what the camera shows of the world in it

	bookmark     world.Bookmark
	seenPolygons uint64

	changed, moved []components.Handle // those that the world has listed, and their descendants

	scan       scan
	firstNew   int // the rank from which a scan of places resolves in full
	bounds     []batchBounds
	visit      func(int, world.Batch) // scanBatch, bound once
	lacksWarps atomic.Bool            // most lists need no room for them
	irregular  atomic.Bool            // some box cannot be moved as a crowd's is
}

// outdated reports whether the world may have changed since it was last resolved.
// Tiles can change without a record.
func (l *drawList) outdated() bool {
	changes := l.core.Drawn()
	return changes.Looks.Any() || changes.Places.Any() || changes.Unlisted ||
		changes.Relabelled && l.labels.borrowed.Load() ||
		changes.Pictures != l.core.Surfaces.Version() || l.core.Composites.Len() > 0
}

// refresh brings the list up to date. It returns the most objects that this can
// have taken, which depends on the changes alone.
func (l *drawList) refresh() (resolved int) {
	core, changes := l.core, l.core.Drawn()
	order := core.Order().Renumber(core.Workers)
	scene := place.SceneToDraw(core)
	needed := l.neededScan(changes, &scene.Camera)
	resolved = core.Len()
	if needed == scanNothing {
		resolved = order.Displaced + len(changes.Looks.Handles()) + len(changes.Places.Handles())
	}
	l.scan = l.chooseScan(needed, order, changes)
	unchanged := needed == scanNothing && !changes.Looks.Any() && !changes.Places.Any() && order.Kept == l.ranks
	if l.scan != scanNothing && !unchanged {
		l.damage.AddAll() // since a scan marks none
	}
	l.Scene, l.sight = scene, scene.Camera.Sight(l.reach)
	l.Families, l.mirrors = &l.families, core.Surfaces.HasRoomForMirrors()
	l.renumber(order)
	if l.chooseFirstNew(order); l.scan == scanAll || l.firstNew < l.ranks {
		l.families.Expect()
	}
	if l.scan >= scanPlaces || l.families.Crowded() {
		l.families.RenewAll(&l.Scene)
	}
	if l.scan < scanAll {
		l.refreshListed(order)
	}
	l.scanBatches()
	l.refreshComposites()
	if core.Pages.NeedsSweep() {
		l.sweepLabels(false)
	}
	l.sortLayers()
	l.bookmark = core.ClearDrawn()
	return resolved
}

// renumber fits the list to new ranks. It empties the commands of the objects
// that went.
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
	all := l.composites.all
	l.composites.renumbered = len(all) == 0 || all[len(all)-1].rank >= kept
	l.depths.unsorted = l.depths.unsorted || len(order.Vacated) > 0 || kept < max(l.ranks, order.Ranks)
	l.ranks = order.Ranks
	l.depths.resize(l.ranks)
	l.Resize(max(l.ranks, len(l.Boxes))) // the pieces may stay where they are
	clear(l.Boxes[known:l.ranks])
}

// refreshListed resolves the objects that the scan would not.
func (l *drawList) refreshListed(order zorder.Renumbering) {
	done := int64(math.MaxInt64) // the handle from which on all are resolved
	if order.Kept < order.Ranks {
		done = int64(order.Lowest)
	}
	if order.Kept < l.firstNew {
		l.forgetBoundsIn(order.Lowest, math.MaxInt32)
		for h := range l.core.Order().From(order.Lowest) {
			l.refreshOne(h)
		}
	}
	l.refreshBelow(done, l.changed)
	if l.scan < scanPlaces {
		l.refreshBelow(done, l.moved)
	}
}

func (l *drawList) refreshBelow(end int64, handles []components.Handle) {
	l.forgetBounds(handles)
	for _, h := range handles {
		if int64(h) < end {
			l.refreshOne(h)
		}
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
	b, found := l.core.BatchOf(h)
	if !found {
		return
	}
	var c place.Columns
	l.Read(b, &c)
	if c.Parents != nil {
		l.families.RenewAbove(&l.Scene, &c)
	}
	mayPass := l.noteOrder(&c)
	if c.IsComposite() {
		l.touchComposite(h, mayPass)
	}
	before := l.Command(int(c.Ranks[0]))
	l.withWarps(func() { l.resolveEach(&c, 0) })
	if after := l.Command(int(c.Ranks[0])); after != before || mayPass {
		l.damage.Add(before.Box)
		l.damage.Add(after.Box)
	}
	if c.Polygons != nil {
		l.damage.AddAll() // it may have another rank, and so have passed an object
	}
}

// damagePolygons marks everything if a polygon has changed since the last call, and reports whether one has.
func (l *drawList) damagePolygons() bool {
	seen := l.seenPolygons
	if l.seenPolygons = l.core.Polygons.Version(); l.seenPolygons == seen {
		return false
	}
	l.damage.AddAll()
	return !l.core.IsShared() // for which each tick is a new version
}

// damagePainted marks what shows a slot that has other pixels than at the last
// call. It reports whether the canvas shows any.
func (l *drawList) damagePainted() (shown bool) {
	core, seen := l.core, l.core.Changes.Pictures
	if core.Surfaces.Version() == seen {
		return false
	}
	core.Changes.Pictures = core.Surfaces.Version()
	core.Surfaces.DropMirrors(&l.List)
	painted := func(slot components.Slot) bool {
		return raster.HasSlot(slot) && core.Surfaces.ChangedSince(slot, seen)
	}
	for h := range core.Polygons.In(world.AllHandles) {
		if slices.ContainsFunc(core.Polygon(h).Shape.Textures[:], painted) {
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
	slot, _ := l.Paints[i].Source.Original()
	return slot
}

func (l *drawList) onCanvas(box raster.Box) bool {
	return !box.Intersect(boxOf(l.core.Config.Size)).Empty()
}

// appendShown appends the commands that reach the canvas, from back to front.
func (l *drawList) appendShown(commands []raster.Command) []raster.Command {
	add := func(from, to int) {
		for i := from; i < to; i++ {
			if l.onCanvas(l.Boxes[i]) {
				commands = append(commands, l.Command(i))
			}
		}
	}
	from := 0
	for i := range l.depths.layers {
		layer := &l.depths.layers[i]
		l.eachRun(from, layer.from, add)
		l.eachSortedRun(layer, nil, add, func(components.Handle) {})
		from = layer.to
	}
	l.eachRun(from, l.ranks, add)
	return commands
}

// rankOf returns the rank that parts the objects below a handle from the rest.
func (l *drawList) rankOf(handle int64) int {
	return min(int(l.core.Order().RankOf(max(handle, math.MinInt32))), l.ranks)
}

// owners returns the object of each command that is not empty.
func (l *drawList) owners() []components.Handle {
	owners := make([]components.Handle, len(l.Boxes))
	for h := range l.core.Handles(world.AllHandles) {
		owners[l.rankOf(int64(h))] = h
	}
	for _, c := range l.composites.all {
		for i := c.from; i < c.to(); i++ {
			owners[i] = c.handle
		}
	}
	for _, layer := range l.depths.layers {
		for i, e := range layer.entries {
			owners[layer.first+i] = owners[e.rank()]
		}
	}
	return owners
}
