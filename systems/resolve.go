package systems

import (
	"slices"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/zorder"
)

// Resolve turns the [Plan] of each object into a command of the draw list, in
// ascending handle order. It passes over objects that have not changed.
type Resolve struct {
	view
	w       *ecs.World
	order   *zorder.Index
	journal *journal.Journal
	ranks   ecs.Column[zorder.Rank]
	workers *pool.Pool
	job     pool.Job // resolveTask, bound once
	batches []ecs.Batch

	lacksWarps atomic.Bool // most lists need no room for them
	general    bool        // keeps objects off the fast paths, for tests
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
		r.w, r.stage, r.workers, r.job = w, stage.Of(w), ecs.Resource[pool.Pool](w), r.resolveTask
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
	lowest, disturbed := r.order.Renumber(r.workers)
	changed := all || disturbed || len(touched) > 0 || s.Surfaces.Reshaped
	if !changed && s.Drawing != stage.DrawAll {
		return 0
	}
	r.view = viewOf(r.w, s)
	if !changed || !r.journal.OnlyMoves() || s.Surfaces.Reshaped {
		s.Crowds = s.Crowds[:0]
	}

	// Objects that come or go shift the commands of all those above them.
	shifted := 0
	if disturbed {
		first, _ := r.order.Ranks(components.Range{First: lowest})
		shifted = max(r.w.Len(), len(s.List.Boxes)) - int(first)
	}
	if all || s.Surfaces.Reshaped || shifted > journal.Capacity || s.Drawing == stage.DrawAll {
		r.resolveAll()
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

func (r *Resolve) resolveAll() {
	s := r.stage
	s.List.Resize(r.w.Len())
	if r.batches = r.w.Batches(); len(s.Crowds) != len(r.batches) {
		s.Crowds = slices.Grow(s.Crowds[:0], len(r.batches))[:len(r.batches)]
		clear(s.Crowds)
	}
	r.withWarps(func() { r.workers.Run(len(r.batches), r.job) })
}

// resolveTask resolves a batch, unless it is a crowd that has only moved.
func (r *Resolve) resolveTask(_, task int) {
	var l looks
	b, size := r.batches[task], &r.stage.Crowds[task]
	l.read(r.w, b)
	if ranks := r.ranks.Read(b); *size == (crowd.Size{}) || !r.placeCrowd(&l, ranks, *size) {
		*size = r.resolveBatch(&l, ranks)
	}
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
	var l looks
	l.read(r.w, b)
	list, rank := &r.stage.List, int(r.ranks.Read(b)[0])
	before := list.Command(rank)
	r.withWarps(func() { r.resolveBatch(&l, r.ranks.Read(b)) })
	if after := list.Command(rank); after != before {
		r.stage.Damage.Add(before.Box)
		r.stage.Damage.Add(after.Box)
	}
}

// resolveBatch returns the size of the batch's boxes, if later moves need only shift them.
func (r *Resolve) resolveBatch(l *looks, ranks []zorder.Rank) crowd.Size {
	if l.surfaces == nil {
		for _, rank := range ranks {
			r.stage.List.Boxes[rank] = raster.Box{}
		}
		return crowd.Size{}
	}
	if !r.general && r.isCrowd(l) {
		if size, ok := r.resolveCrowd(l, ranks); ok {
			return size
		}
	}
	r.resolveEach(l, ranks)
	return crowd.Size{}
}

func (r *Resolve) resolveEach(l *looks, ranks []zorder.Rank) {
	list, sheets := &r.stage.List, l.cells != nil || l.loopCells != nil
	var shown picture
	for i, rank := range ranks {
		if i == 0 || sheets || l.surfaces[i] != l.surfaces[i-1] {
			shown = r.picture(l, i)
		}
		color, box, paint := l.color(i), &list.Boxes[rank], &list.Paints[rank]
		paint.U, paint.V, paint.Color, paint.Source, paint.Mode = int16(shown.x), int16(shown.y), color.ARGB, shown.source, color.Mode
		if shown.empty() || r.isClear(color) {
			*box = raster.Box{}
		} else if x, y, shifts := r.shift(l, i, &shown); shifts && r.stage.Rules.Snap && !r.general {
			*box = boxAt(crowd.Snap(x), crowd.Snap(y), &shown)
		} else {
			r.resolvePlaced(r.place(l, i, &shown), &shown, rank)
		}
	}
}

// isClear reports whether nothing in this colour can change a pixel.
func (r *Resolve) isClear(c components.Color) bool {
	return c.ARGB.Alpha() == 0 && (c.Mode != components.ModeCopy || !r.stage.CopyClear)
}

func boxAt(x, y float64, shown *picture) raster.Box {
	const farthest = 1 << 40 // beyond the reach of any picture, and safe to convert
	if x > -farthest && x < farthest && y > -farthest && y < farthest {
		return raster.Place(int64(x), int64(y), shown.w, shown.h)
	}
	return raster.Box{}
}

func (r *Resolve) resolvePlaced(at Placement, shown *picture, rank zorder.Rank) {
	switch list := &r.stage.List; {
	case !at.Filtered():
		list.Boxes[rank] = boxAt(at.X, at.Y, shown)
	case list.Warps == nil:
		r.lacksWarps.Store(true)
	default:
		warp := &list.Warps[rank]
		*warp = raster.Warp{
			X: at.X, Y: at.Y, UX: at.UX, UY: at.UY, VX: at.VX, VY: at.VY,
			W: int32(shown.w), H: int32(shown.h), U: int16(shown.x), V: int16(shown.y), Source: shown.source,
		}
		list.Boxes[rank], list.Paints[rank].Source = warp.Box(), raster.Warped
	}
}
