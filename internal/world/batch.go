package world

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strings"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
)

// MaxBatch is the most objects in a [Batch]. That is few enough to stay in the
// first-level cache, and enough to repay looking up the columns.
const MaxBatch = 1024

// minShared is the fewest objects that are worth another processor's cache misses.
const minShared = 128

// Batch is some entities that have the same components and lie side by side.
type Batch struct {
	w           *World
	first, last arche.Entity
	count       int
	archetype   *archetype // nil in the batch of one object that BatchOf makes
}

// Handles returns the handle of each object, in the order of [Column.Read].
func (b Batch) Handles() []components.Handle { return b.w.Handle.Read(b) }

// HasOneShot reports whether the batch's objects have a one-shot channel that runs.
func (b Batch) HasOneShot() bool { return b.w.Anim.at(b.first) != nil && b.w.hasOneShot(b.first) }

// HasLoop reports whether they have a looping channel.
func (b Batch) HasLoop() bool {
	has := b.w.arche.Mask(b.first)
	return has.ContainsAny(&b.w.loops)
}

// BatchOf returns the batch that holds just one object.
func (w *World) BatchOf(h components.Handle) (Batch, bool) {
	e, found := w.Order().Find(h)
	return Batch{w: w, first: e, last: e, count: 1}, found
}

// SharedBatchOf is BatchOf for several goroutines at once.
func (w *World) SharedBatchOf(h components.Handle) (Batch, bool) {
	e, found := w.order.FindShared(h)
	return Batch{w: w, first: e, last: e, count: 1}, found
}

// archetype is one set of components.
type archetype struct {
	ids   []arche.ID     // by the names of their types
	types []reflect.Type // of each id
	// key orders archetypes alike in every run. arche's own order follows a
	// world's history, which a snapshot does not hold.
	key string
}

func (w *World) archetypeOf(e arche.Entity) *archetype {
	l, mask := &w.batches, w.arche.Mask(e)
	if known := l.archetypes[mask]; known != nil {
		return known
	}
	nameOf := func(id arche.ID) string { return storedName(w.typeOf(id)) }
	a := &archetype{ids: w.arche.Ids(e)}
	slices.SortFunc(a.ids, func(x, y arche.ID) int { return cmp.Compare(nameOf(x), nameOf(y)) })
	var names []string
	for _, id := range a.ids {
		names = append(names, nameOf(id))
		a.types = append(a.types, w.typeOf(id))
	}
	a.key = fmt.Sprintf("%03d %s", len(names), strings.Join(names, " "))
	if l.archetypes == nil {
		l.archetypes = map[arche.Mask]*archetype{}
	}
	l.archetypes[mask] = a
	return a
}

type batchList struct {
	all        []Batch
	rows       []Batch // see Rows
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
func (w *World) Batches() []Batch {
	l := &w.batches
	if l.parallel {
		return l.all
	}
	w.EndLoan()
	if !l.valid || w.exposed {
		size := min(max(w.Len()/(2*w.Config.Workers), minShared), MaxBatch)
		l.all = w.appendBatches(l.all[:0], arche.All(w.Rank.id), size)
		l.valid = true
	}
	return l.all
}

// Layout returns a count that grows whenever the batches come to hold other objects.
func (w *World) Layout() uint64 { return w.batches.layout }

// Rows is Batches for a reader that must not end a loan. During one, they also
// hold erased objects and stale copies.
func (w *World) Rows() []Batch {
	w.finishDraft()
	l := &w.batches
	if l.valid && !w.exposed || l.parallel {
		return l.all
	}
	l.rows = w.appendBatches(l.rows[:0], arche.All(w.Rank.id), MaxBatch)
	return l.rows
}

// appendBatches cuts the entities that have some components into batches of up to a size.
func (w *World) appendBatches(batches []Batch, filter arche.Mask, size int) []Batch {
	l := &w.batches
	l.filter = filter
	l.query = w.arche.Query(&l.filter)
	left := l.query.Count()
	for l.query.Next() {
		b := Batch{w: w, first: l.query.Entity(), count: min(left, size)}
		if !w.adjoins(b.count - 1) {
			b.count = sort.Search(b.count, func(steps int) bool { return !w.adjoins(steps) })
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
func (w *World) adjoins(steps int) bool {
	if steps == 0 {
		return true
	}
	l := &w.batches
	l.probe = l.query
	l.probe.Step(steps)
	return w.liesAhead(l.query.Entity(), l.probe.Entity(), steps)
}

// liesAhead reports whether an entity is some rows past another in one archetype.
func (w *World) liesAhead(first, last arche.Entity, rows int) bool {
	if w.arche.Mask(first) != w.arche.Mask(last) {
		return false
	}
	// Archetypes that differ only in a relation's target have equal masks.
	from, to := w.Rank.at(first), w.Rank.at(last)
	return from == nil || rowsBetween(from, to) == rows
}

// Parallel calls visit for each of [World.Batches] with its index, on all workers at once.
func (w *World) Parallel(visit func(index int, b Batch)) {
	l, batches := &w.batches, w.Batches()
	if l.parallel {
		panic("ecs: Parallel was called within Parallel")
	}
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
func (w *World) InParallel() bool { return w.batches.parallel }

// RefuseIfParallel panics if they are.
func (w *World) RefuseIfParallel() { w.batches.refuseIfParallel() }

func (l *batchList) refuseIfParallel() {
	if l.parallel {
		panic("ecs: objects and components cannot be added or removed within Parallel; " +
			"note their handles, and do so after it")
	}
}

// beforeReshaping must precede any change to what the archetypes hold.
func (w *World) beforeReshaping() {
	w.batches.refuseIfParallel()
	w.batches.valid = false
	w.batches.layout++
}

// Moving reports whether the camera, a polygon, a visible object or a guide has a one-shot channel.
func (w *World) Moving(countDetached bool) bool {
	if camera := w.Camera(); camera.Moving() || w.Polygons.fading() {
		return true
	}
	runs := func(b Batch) bool { return b.HasOneShot() && (countDetached || w.Detached.Read(b) == nil) }
	for _, h := range w.Guides() {
		if b, _ := w.BatchOf(h); runs(b) {
			return true
		}
	}
	return slices.ContainsFunc(w.Batches(), func(b Batch) bool { return runs(b) && w.Surface.Read(b) != nil })
}
