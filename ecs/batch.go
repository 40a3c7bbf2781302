package ecs

import (
	"sort"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/world/zorder"
)

// MaxBatch is the most objects in a [Batch]. That is few enough to stay in the
// first-level cache, and enough to repay looking up the columns.
const MaxBatch = 1024

// minShared is the fewest objects that are worth another processor's cache misses.
const minShared = 128

// Batch is some objects that have the same components and lie side by side in
// memory, in no particular order. It is valid until an object or a component
// is next added or removed.
type Batch struct {
	w     *World
	first arche.Entity
	n     int
}

// Handles returns the handle of each object, in the order of [Column.Read].
func (b Batch) Handles() []components.Handle { return b.w.handle.Read(b) }

// BatchOf returns the batch that holds just one object.
func (w *World) BatchOf(h components.Handle) (Batch, bool) {
	e, found := w.order.Find(h)
	return Batch{w, e, 1}, found
}

type batchList struct {
	all   []Batch
	valid bool

	// These would each be allocated anew if they were local.
	objects      arche.Mask
	query, probe arche.Query
	visit        func(Batch)
	job          pool.Job
}

// Batches returns all objects, in batches. The slice is the world's own.
func (w *World) Batches() []Batch {
	l := &w.batches
	if l.valid && !w.exposed {
		return l.all
	}
	l.all, l.valid, l.objects = l.all[:0], true, arche.All(w.rank.id)
	l.query = w.arche.Query(&l.objects)
	for left, more := l.query.Count(), l.query.Next(); more; {
		n := min(left, MaxBatch, max(w.Len()/(2*w.config.Workers), minShared))
		if !l.adjoins(w.rank.id, n-1) {
			n = sort.Search(n, func(i int) bool { return !l.adjoins(w.rank.id, i) })
		}
		l.all = append(l.all, Batch{w, l.query.Entity(), n})
		left, more = left-n, l.query.Step(n)
	}
	return l.all
}

// adjoins reports whether the entity some steps ahead of the query is in the
// same archetype. arche does not tell where one ends.
func (l *batchList) adjoins(rank arche.ID, steps int) bool {
	if steps == 0 {
		return true
	}
	l.probe = l.query
	l.probe.Step(steps)
	distance := uintptr(l.probe.Get(rank)) - uintptr(l.query.Get(rank))
	return l.probe.Mask() == l.query.Mask() && distance == uintptr(steps)*unsafe.Sizeof(zorder.Rank(0))
}

// Parallel calls visit for each batch, on all workers at once. visit may use
// [Column.Read] and [Column.Write] on its batch, and nothing else that touches
// objects.
func (w *World) Parallel(visit func(Batch)) {
	l, batches := &w.batches, w.Batches()
	if w.Len() < 2*minShared {
		for _, b := range batches {
			visit(b)
		}
		return
	}
	if l.job == nil {
		l.job = func(_, task int) { l.visit(l.all[task]) }
	}
	l.visit = visit
	w.pool.Run(len(batches), l.job)
}
