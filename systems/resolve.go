package systems

import (
	"math"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/journal"
	"example.com/maid/internal/raster"
	"example.com/maid/internal/stage"
	"example.com/maid/internal/zorder"
)

// Resolve turns the [Plan] of each object into a command of the draw list, in
// ascending handle order. It passes over objects that have not changed.
type Resolve struct {
	view
	w       *ecs.World
	order   *zorder.Index
	journal *journal.Journal
	ranks   ecs.Column[zorder.Rank]
	visit   func(ecs.Batch) // resolveBatch, bound once

	lacksWarps atomic.Bool // most lists need no room for them
	general    bool        // keeps crowds off their fast path, for tests
}

// Update implements [ecs.System].
func (r *Resolve) Update(w *ecs.World) error {
	w.Vouch()
	if r.attach(w); r.stage.Open() || r.stage.Painted {
		r.refresh()
	}
	return nil
}

func (r *Resolve) attach(w *ecs.World) {
	if r.w != w {
		r.w, r.stage, r.visit = w, stage.Of(w), r.resolveBatch
		r.order, r.journal, r.ranks = ecs.Resource[zorder.Index](w), ecs.Resource[journal.Journal](w), ecs.ColumnOf[zorder.Rank](w)
	}
}

// refresh brings the list up to date, and returns how many objects that took.
func (r *Resolve) refresh() (resolved int) {
	s := r.stage
	if s.Drawing == stage.DrawNothing {
		return 0
	}
	touched, all := r.journal.Changes()
	lowest, disturbed := r.order.Renumber()
	changed := all || disturbed || len(touched) > 0 || s.Surfaces.Reshaped
	if !changed && s.Drawing != stage.DrawAll {
		return 0
	}
	r.view = viewOf(r.w, s)

	// Objects that come or go shift the commands of all those above them.
	shifted := 0
	if disturbed {
		first, _ := r.order.Ranks(components.Range{First: lowest})
		shifted = max(r.w.Len(), len(s.List.Boxes)) - int(first)
	}
	if all || s.Surfaces.Reshaped || shifted > journal.Capacity || s.Drawing == stage.DrawAll {
		s.List.Resize(r.w.Len())
		r.withWarps(func() { r.w.Parallel(r.visit) })
		if resolved = r.w.Len(); changed {
			s.Invalidate()
		}
	} else {
		if disturbed {
			r.resolveFrom(lowest)
		}
		for _, h := range touched {
			r.resolveOne(h)
		}
		resolved, s.Dirty = shifted+len(touched), true
	}
	r.journal.Reset()
	s.Surfaces.Reshaped = false
	return resolved
}

// withWarps runs resolve, and again if it found no room for a warp.
func (r *Resolve) withWarps(resolve func()) {
	if resolve(); r.lacksWarps.Swap(false) {
		r.stage.List.AllowWarps()
		resolve()
	}
}

func (r *Resolve) resolveFrom(lowest components.Handle) {
	list, before := &r.stage.List, len(r.stage.List.Boxes)
	for _, gone := range list.Boxes[min(r.w.Len(), before):] {
		r.stage.Damage.Add(gone)
	}
	list.Resize(r.w.Len())
	clear(list.Boxes[min(r.w.Len(), before):])
	for h := range r.order.From(lowest) {
		r.resolveOne(h)
	}
}

// resolveOne resolves an object, if it exists, and marks the pixels that this changes.
func (r *Resolve) resolveOne(h components.Handle) {
	b, found := r.w.BatchOf(h)
	if !found {
		return
	}
	list, rank := &r.stage.List, int(r.ranks.Read(b)[0])
	before := list.Command(rank)
	r.withWarps(func() { r.resolveBatch(b) })
	if after := list.Command(rank); after != before {
		r.stage.Damage.Add(before.Box)
		r.stage.Damage.Add(after.Box)
	}
}

func (r *Resolve) resolveBatch(b ecs.Batch) {
	var l looks
	l.read(r.w, b)
	ranks := r.ranks.Read(b)
	switch {
	case l.surfaces == nil:
		for _, rank := range ranks {
			r.stage.List.Boxes[rank] = raster.Box{}
		}
	case l.isCrowd() && !r.general:
		r.resolveCrowd(&l, ranks)
	default:
		for i, rank := range ranks {
			r.resolveObject(&l, i, rank)
		}
	}
}

func (r *Resolve) resolveObject(l *looks, i int, rank zorder.Rank) {
	list, shown, color := &r.stage.List, r.picture(l, i), l.color(i)
	box, paint := &list.Boxes[rank], &list.Paints[rank]
	*box, *paint = raster.Box{}, raster.Paint{Ink: raster.Ink{Color: color.ARGB, Source: shown.source, Mode: color.Mode}}
	if shown.empty() || color.ARGB.Alpha() == 0 {
		return
	}
	const farthest = 1 << 40 // beyond the reach of any picture, and safe to convert
	switch at := r.place(l, i, &shown); {
	case !(math.Abs(at.X)+math.Abs(at.Y) < farthest) && at.onlyShifts():
	case !at.Filtered():
		*box, paint.U, paint.V = raster.Place(int64(at.X), int64(at.Y), shown.w, shown.h), int16(shown.x), int16(shown.y)
	case list.Warps == nil:
		r.lacksWarps.Store(true)
	default:
		warp := &list.Warps[rank]
		*warp = raster.Warp{
			X: at.X, Y: at.Y, UX: at.UX, UY: at.UY, VX: at.VX, VY: at.VY,
			W: int32(shown.w), H: int32(shown.h), U: int16(shown.x), V: int16(shown.y), Source: shown.source,
		}
		*box, paint.Source = warp.Box(), raster.Warped
	}
}
