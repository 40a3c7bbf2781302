package systems

import (
	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// scan says what a refresh does to every batch, beyond the objects that are listed as changed.
type scan uint8

const (
	scanNothing scan = iota
	scanSeen         // the camera has moved
	scanPlaces       // any object may have
	scanAll
)

// neededScan returns the least scan that some changes and a new camera call for.
func (l *drawList) neededScan(changes *world.Changes, c *place.Camera) scan {
	otherCamera := c.Handles != l.Camera.Handles || c.Warps() != l.Camera.Warps()
	switch {
	case changes.Looks.All() || otherCamera || l.core.Surfaces.ResizedSince(changes.Pictures):
		return scanAll
	case changes.Places.All():
		return scanPlaces
	case *c != l.Camera:
		return scanSeen
	}
	return scanNothing
}

// chooseScan returns a scan that does at least what is needed, and lists the objects
// that it leaves. The choice may depend on the cache, so it must change neither a
// pixel nor a script's steps.
func (l *drawList) chooseScan(needed scan, order zorder.Renumbering, changes *world.Changes) scan {
	renumbered := max(order.Ranks, l.ranks) - order.Kept
	otherSources := l.mirrors != l.core.Surfaces.HasRoomForMirrors() || changes.Relabelled && l.labels.borrowed.Load()
	if needed == scanAll || otherSources || renumbered > world.Room(l.core.Len()) || !l.listFew(&l.changed, &changes.Looks) {
		return scanAll
	}
	inFull := l.core.Host.Omit.Any(world.OmitNothing)
	switch {
	case needed == scanPlaces || inFull && changes.Places.Any() || !l.listFew(&l.moved, &changes.Places):
		return scanPlaces
	case inFull && needed == scanNothing:
		return scanAll
	}
	return needed
}

// chooseFirstNew leaves many new ranks to a scan that moves every object anyway. It meets
// them in memory order and on all workers, where each lookup would miss the cache.
func (l *drawList) chooseFirstNew(order zorder.Renumbering) {
	const ranksPerLookup = 512
	l.firstNew = order.Ranks
	if l.scan == scanPlaces && order.Ranks-order.Kept > order.Ranks/ranksPerLookup {
		l.firstNew = order.Kept
	}
}

// listFew lists the objects of a log and their descendants, unless a scan beats looking
// each of them up. That takes far less for each, but has the whole canvas drawn again.
func (l *drawList) listFew(list *[]components.Handle, log *world.Log) bool {
	const few, scannedPerLookup = 256, 16
	most := max(few, l.core.Len()/scannedPerLookup)
	listed := append((*list)[:0], log.Handles()...)
	defer func() { *list = listed }()
	for generation, first := 0, 0; generation < components.MaxAncestors && first < len(listed); generation++ {
		parents := listed[first:]
		first = len(listed)
		for _, parent := range parents {
			if len(listed) > most {
				return false
			}
			for child := range l.core.Children(parent) {
				if listed = append(listed, child); len(listed) > most {
					return false
				}
			}
		}
	}
	return true
}

func (l *drawList) scanBatches() {
	core := l.core
	if l.scan == scanNothing {
		return
	}
	l.depths.unsorted = true
	if l.scan == scanAll {
		l.depths.forgetUse()
		l.irregular.Store(false)
		l.labels.irregular.Store(false)
		l.labels.borrowed.Store(false)
	}
	l.fitBounds()
	l.withWarps(func() { core.Parallel(l.visit) })
	l.paintLabels()
}

// scanBatch is the loop of Resolve. It takes the quickest way that holds for a batch.
func (l *drawList) scanBatch(index int, b world.Batch) {
	var c place.Columns
	l.Read(b, &c)
	if l.scan > scanSeen {
		l.noteOrders(&c, l.scan == scanAll || l.firstNew < l.ranks)
	} else if l.hideIfUnseen(&l.bounds[index], &c) {
		return
	}
	if l.isCrowd(&c) {
		if l.firstNew < l.ranks {
			l.resolveEach(&c, zorder.Rank(l.firstNew))
		}
		sizesHold := l.scan < scanAll && !l.irregular.Load() && (!c.HasLabels() || !l.labels.irregular.Load())
		if sizesHold && l.moveCrowd(&c) == 0 || l.paintCrowd(&c) && l.moveCrowd(&c)&place.TooFar == 0 {
			l.revealLabels(&c)
			return
		}
	}
	l.resolveEach(&c, 0)
}
