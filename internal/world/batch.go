package world

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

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

// Batch is some entities that have the same components and lie side by side.
type Batch struct {
	w           *Core
	first, last arche.Entity
	count       int
	archetype   *archetype // nil in the batch of one object that BatchOf makes
	held        bool       // it keeps its rows, even when their objects leave
}

// Handles returns the handle of each object, in the order of [Column.Read].
func (b Batch) Handles() []components.Handle { return read[components.Handle](b.w.handle, b) }

// HasOneShot reports whether the batch's objects have a one-shot channel that runs.
func (b Batch) HasOneShot() bool {
	return b.w.anim.at(b.first) != nil && b.w.hasAny(b.first, &b.w.oneShots)
}

// HasLoop reports whether they have a looping channel.
func (b Batch) HasLoop() bool { return b.w.hasAny(b.first, &b.w.loops) }

// HasPolygons reports whether they have polygons.
func (b Batch) HasPolygons() bool { return b.w.polygon.at(b.first) != nil }

// HasMovies reports whether they have movies.
func (b Batch) HasMovies() bool { return b.w.movie.at(b.first) != nil }

// Visible reports whether they have a Surface.
func (b Batch) Visible() bool { return b.w.surface.at(b.first) != nil }

// BatchOf returns the batch that holds just one object.
func (w *Core) BatchOf(h components.Handle) (Batch, bool) {
	e, found := w.Order().Find(h)
	return Batch{w: w, first: e, last: e, count: 1}, found
}

// SharedBatchOf is BatchOf for several goroutines at once.
func (w *Core) SharedBatchOf(h components.Handle) (Batch, bool) {
	e, found := w.order.FindShared(h)
	return Batch{w: w, first: e, last: e, count: 1}, found
}

// IsOf reports whether a batch that [Core.BatchOf] once gave still holds the object of a handle.
func (b Batch) IsOf(h components.Handle) bool {
	w := b.w
	return !b.first.IsZero() && w.arche.Alive(b.first) && w.handleOf(b.first) == h &&
		(len(w.queue.vacated) == 0 || *(*zorder.Rank)(w.rank.at(b.first)) != vacant)
}

// Position returns that of the batch's first object.
func (b Batch) Position() *components.Transform {
	return (*components.Transform)(b.w.transform.at(b.first))
}

// archetype is one set of components.
type archetype struct {
	columns []*Column // by their stored names
	// key orders archetypes alike in every run. arche's own order follows a
	// world's history, which a snapshot does not hold.
	key string
}

func (w *Core) archetypeOf(e arche.Entity) *archetype {
	l, mask := &w.batches, w.arche.Mask(e)
	if known := l.archetypes[mask]; known != nil {
		return known
	}
	a := new(archetype)
	for _, id := range w.arche.Ids(e) {
		a.columns = append(a.columns, w.Column(w.typeOf(id)))
	}
	slices.SortFunc(a.columns, func(x, y *Column) int { return cmp.Compare(x.name, y.name) })
	a.key = fmt.Sprintf("%03d", len(a.columns))
	for _, c := range a.columns {
		a.key += " " + c.name
	}
	if l.archetypes == nil {
		l.archetypes = map[arche.Mask]*archetype{}
	}
	l.archetypes[mask] = a
	return a
}

type batchList struct {
	all        []Batch
	valid      bool
	layout     uint64
	parallel   bool // workers are going through them
	archetypes map[arche.Mask]*archetype

	// These would each be allocated anew if they were local.
	filter       arche.Mask
	query, probe arche.Query
	visit        func(int, Batch)
	job          pool.Job
}

// Batches returns all objects, in batches. Their order depends on neither the
// number of workers nor on snapshots. The slice is the world's own.
func (w *Core) Batches() []Batch {
	l := &w.batches
	if l.parallel {
		return l.all
	}
	w.finishDraft()
	if !l.valid || w.shared {
		size := min(max(w.Len()/(2*w.Config.Workers), minShared), MaxBatch)
		l.all = w.appendBatches(l.all[:0], arche.All(w.rank.id), size)
		l.valid = true
	}
	return l.all
}

// Layout returns a count that grows whenever the batches come to hold other objects.
func (w *Core) Layout() uint64 { return w.batches.layout }

// appendBatches cuts the entities that have some components into batches of up to a size.
func (w *Core) appendBatches(batches []Batch, filter arche.Mask, size int) []Batch {
	l := &w.batches
	l.filter = filter
	l.query = w.arche.Query(&l.filter)
	left := l.query.Count()
	for l.query.Next() {
		b := Batch{w: w, first: l.query.Entity(), count: min(left, size)}
		if len(w.queue.vacated) > 0 && *(*zorder.Rank)(w.rank.at(b.first)) == vacant {
			left--
			continue
		}
		if !w.adjoins(b.count - 1) {
			b.count = sort.Search(b.count, func(steps int) bool { return !w.adjoins(steps) })
		}
		if len(w.queue.vacated) > 0 {
			if gap := slices.Index(read[zorder.Rank](w.rank, b), vacant); gap >= 0 {
				b.count = gap
			}
		}
		if b.count > 1 {
			l.query.Step(b.count - 1)
		}
		b.last, b.archetype = l.query.Entity(), w.archetypeOf(b.first)
		batches = append(batches, b)
		left -= b.count
	}
	slices.SortStableFunc(batches, func(a, b Batch) int {
		if a.archetype == b.archetype {
			return 0
		}
		return cmp.Compare(a.archetype.key, b.archetype.key)
	})
	return batches
}

// adjoins reports whether the entity some steps ahead of the query is in the
// same archetype. arche does not tell where one ends.
func (w *Core) adjoins(steps int) bool {
	if steps == 0 {
		return true
	}
	l := &w.batches
	l.probe = l.query
	l.probe.Step(steps)
	return w.liesAhead(l.query.Entity(), l.probe.Entity(), steps)
}

// liesAhead reports whether an entity is some rows past another in one archetype.
func (w *Core) liesAhead(first, last arche.Entity, rows int) bool {
	if w.arche.Mask(first) != w.arche.Mask(last) {
		return false
	}
	// Archetypes that differ only in a relation's target have equal masks.
	from, to := w.rank.at(first), w.rank.at(last)
	return from == nil || uintptr(to)-uintptr(from) == uintptr(rows)*w.rank.size
}

// Parallel calls visit for each of [Core.Batches] with its index, on all workers at once.
func (w *Core) Parallel(visit func(index int, b Batch)) {
	if w.batches.parallel {
		panic("ecs: Parallel was called within Parallel")
	}
	earlier := len(w.queue.changes)
	w.visitAll(visit)
	w.queue.sortFrom(earlier)
	w.Flush()
}

func (w *Core) visitAll(visit func(int, Batch)) {
	l, batches := &w.batches, w.Batches()
	l.parallel = true
	defer func() { l.parallel = false }()
	if w.Len() < 2*minShared {
		for i, b := range batches {
			visit(i, b)
		}
		return
	}
	if l.job == nil {
		l.job = func(_, task int) { l.visit(task, l.all[task]) }
	}
	l.visit = visit
	w.Workers.Run(len(batches), l.job)
}

// InParallel reports whether workers are going through the batches.
func (w *Core) InParallel() bool { return w.batches.parallel }

func (l *batchList) refuseIfParallel() {
	if l.parallel {
		panic("ecs: objects and components cannot be added or removed within Parallel; " +
			"note their handles, and do so after it")
	}
}

// beforeReshaping must precede any change to what the archetypes hold.
func (w *Core) beforeReshaping() {
	w.batches.refuseIfParallel()
	w.batches.valid = false
	w.batches.layout++
}
