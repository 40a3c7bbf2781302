package world

import (
	"math/bits"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// loan keeps each row in its place while a user's code goes through the batches.
//
// arche fills the row of an entity that leaves with the archetype's last, and a
// loop over the rows would skip that one. So an erased object stays in arche
// until the loan ends, and one that changes its archetype leaves a stand-in.
type loan struct {
	open bool
	// ever says that users have had batches, whose slices they may still write to.
	ever bool
	// leftovers are the entities to remove at the end, in order.
	leftovers []arche.Entity
	// standIns has what holds each moved entity's row. A new entity stands for itself.
	standIns map[arche.Entity]arche.Entity
}

// Lend is [World.Batches] for a user's code, which may add and remove objects and
// components as it goes. The loan ends when batches are next asked for.
func (w *World) Lend() []Batch {
	if w.batches.parallel {
		return w.batches.all
	}
	batches := w.Batches()
	rows := 0
	for i, b := range batches {
		rows += b.count
		if i+1 == len(batches) || batches[i+1].archetype != b.archetype {
			w.makeRoomForStandIn(b.archetype, rows)
			rows = 0
		}
	}
	w.loan.open, w.loan.ever = true, true
	return batches
}

// makeRoomForStandIn grows an archetype that may be full. Were it to grow during
// the loan, writes to the slices that users hold would be lost.
func (w *World) makeRoomForStandIn(a *archetype, rows int) {
	if rows >= firstCapacity && bits.OnesCount(uint(rows)) == 1 {
		w.arche.RemoveEntity(w.arche.NewEntity(a.ids...))
	}
}

// NoteLending records that a user's code gets batches by another way than Lend.
func (w *World) NoteLending() {
	if !w.loan.ever { // a store would race within Parallel
		w.loan.ever = true
	}
}

// HasLent reports whether users may hold slices, and so write without a record.
func (w *World) HasLent() bool { return w.loan.ever }

// EndLoan lets arche close the gaps that a loan has kept open. After it, arche
// holds all objects and nothing else of a loan's.
func (w *World) EndLoan() {
	w.finishDraft()
	l := &w.loan
	if !l.open {
		return
	}
	for _, e := range l.leftovers {
		if w.arche.Alive(e) {
			w.removeEntity(e)
		}
	}
	l.open, l.leftovers = false, l.leftovers[:0]
	clear(l.standIns)
}

// keep holds an erased object's row until the end, if a loan is open.
func (l *loan) keep(e arche.Entity) (kept bool) {
	if l.open {
		l.leftovers = append(l.leftovers, e)
	}
	return l.open
}

// admit notes an entity that is in no lent batch.
func (l *loan) admit(e arche.Entity) {
	if l.open {
		l.standFor(e, e)
	}
}

func (l *loan) standFor(e, standIn arche.Entity) {
	if l.standIns == nil {
		l.standIns = map[arche.Entity]arche.Entity{}
	}
	l.standIns[e] = standIn
}

// leaveStandIn puts a copy of an entity last in its archetype, from where arche
// takes it to fill the entity's row.
func (w *World) leaveStandIn(e arche.Entity) {
	l := &w.loan
	if !l.open || !l.standIns[e].IsZero() {
		return
	}
	ids := w.archetypeOf(e).ids
	standIn := w.arche.NewEntity(ids...)
	w.copyComponents(standIn, e, ids)
	l.standFor(e, standIn)
	l.keep(standIn)
}

// Checked returns a batch that a user holds, as it is now. It panics if the
// rows no longer hold the batch's objects.
func (b Batch) Checked() Batch {
	w := b.w
	if w == nil {
		panic("ecs: this batch is not from a world")
	}
	w.finishDraft() // which may move the columns
	if b.archetype != nil && len(w.loan.standIns) > 0 {
		b.first, b.last = w.loan.rowHolder(b.first), w.loan.rowHolder(b.last)
	}
	alive := !b.first.IsZero() && w.arche.Alive(b.first) && w.arche.Alive(b.last)
	if !alive || !w.liesAhead(b.first, b.last, b.count-1) {
		panic("ecs: this batch is out of date, since its objects were erased or changed their components")
	}
	return b
}

func (l *loan) rowHolder(e arche.Entity) arche.Entity {
	if standIn, moved := l.standIns[e]; moved {
		return standIn
	}
	return e
}

// rowsBetween returns how many elements of an array lie from one to another.
func rowsBetween[T any](from, to *T) int {
	return int(uintptr(unsafe.Pointer(to))-uintptr(unsafe.Pointer(from))) / int(unsafe.Sizeof(*from))
}
