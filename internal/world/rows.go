package world

import (
	"cmp"
	"math/bits"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/zorder"
)

// arche fills the row of an entity that leaves with its archetype's last, and a
// loop over the rows would skip that one. So while rows are held, an erased object
// stays in arche, and one that changes its archetype leaves a copy in its row.

// vacant is the rank in such a row, by which later batches leave it out.
const vacant zorder.Rank = -1

// HoldRows is [Core.Batches] for a user's code, which may add and remove objects and
// components as it goes. The rows stay until this is next called, or ReleaseRows.
func (w *Core) HoldRows() []Batch {
	if w.batches.parallel || w.queue.active() { // so they stay in place already
		return w.Batches()
	}
	w.ReleaseRows()
	batches, rows := w.Batches(), 0
	for i, b := range batches {
		rows += b.count
		if i+1 == len(batches) || batches[i+1].archetype != b.archetype {
			w.makeRoomForCopy(b.archetype, rows)
			rows = 0
		}
	}
	w.queue.held = true
	return batches
}

// makeRoomForCopy grows an archetype that may be full. Were it to grow later, writes
// to the slices that users hold would be lost.
func (w *Core) makeRoomForCopy(a *archetype, rows int) {
	if rows >= firstCapacity && bits.OnesCount(uint(rows)) == 1 {
		w.arche.RemoveEntity(w.arche.NewEntity(w.list(a.columns...)...))
	}
}

// BetweenSystems ends what the last code to run has left open. Each system starts with it.
func (w *Core) BetweenSystems() {
	w.ReleaseRows()
	if w.shared {
		w.fillLogs()
	}
	w.nameNewTiles()
	w.outlines.endSystem()
}

// ReleaseRows lets arche close the gaps, unless an Each runs.
func (w *Core) ReleaseRows() {
	w.finishDraft()
	q := &w.queue
	if !q.held || q.active() {
		return
	}
	for _, e := range q.vacated {
		if w.arche.Alive(e) {
			w.removeEntity(e)
		}
	}
	q.held, q.vacated = false, q.vacated[:0]
	clear(q.holders)
}

// inHeldRow reports whether a loop may be counting on an entity's row.
func (q *queue) inHeldRow(e arche.Entity) bool { return q.held && q.holders[e].IsZero() }

func (q *queue) setHolder(e, holder arche.Entity) {
	if q.holders == nil {
		q.holders = map[arche.Entity]arche.Entity{}
	}
	q.holders[e] = holder
}

// vacate gives up the row of an entity that is no object any more.
func (w *Core) vacate(e arche.Entity) {
	q := &w.queue
	if q.inHeldRow(e) {
		w.beforeReshaping()
		*(*zorder.Rank)(w.rank.at(e)) = vacant
		q.vacated = append(q.vacated, e)
		return
	}
	if q.held && q.holders[e] == e {
		delete(q.holders, e)
	}
	w.removeEntity(e)
}

// beforeMove must precede adding a component to an entity or removing one.
func (w *Core) beforeMove(e arche.Entity) {
	w.Effort.Moves++
	w.beforeReshaping()
	if w.queue.inHeldRow(e) {
		// The copy comes last in the archetype, from where arche takes it to fill the row.
		columns := w.archetypeOf(e).columns
		holder := w.arche.NewEntity(w.list(columns...)...)
		for _, c := range columns {
			c.assign(c.at(holder), c.at(e))
		}
		w.vacate(holder)
		w.queue.setHolder(e, holder)
	}
	w.guardPointers(e)
}

// rename gives an entity another handle, in the row that it has left too.
func (w *Core) rename(e arche.Entity, to components.Handle) {
	*(*components.Handle)(w.handle.at(e)) = to
	if holder := w.queue.holders[e]; !holder.IsZero() {
		*(*components.Handle)(w.handle.at(holder)) = to
	}
}

// rowOf returns the handle in the row by which held batches list an entity.
func (w *Core) rowOf(e arche.Entity) *components.Handle {
	return (*components.Handle)(w.handle.at(cmp.Or(w.queue.holders[e], e)))
}

// Checked returns a batch that a user holds, as it is now. It panics if the
// rows no longer hold the batch's objects.
func (b Batch) Checked() Batch {
	if b.w == nil {
		panic("ecs: this batch is not from a world")
	}
	b, holds := b.now()
	if !holds {
		panic("ecs: this batch is out of date, since its objects were erased or changed their components")
	}
	return b
}

func (b Batch) now() (_ Batch, holds bool) {
	w := b.w
	w.finishDraft() // which may move the columns
	if holders := w.queue.holders; len(holders) > 0 && b.held {
		b.first, b.last = cmp.Or(holders[b.first], b.first), cmp.Or(holders[b.last], b.last)
	}
	alive := !b.first.IsZero() && w.arche.Alive(b.first) && w.arche.Alive(b.last)
	return b, alive && w.liesAhead(b.first, b.last, b.count-1)
}

// Held marks a batch as one of those that HoldRows has just returned.
func (b Batch) Held() Batch {
	b.held = !b.w.batches.parallel && !b.w.queue.active()
	return b
}
