package world

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/world/zorder"
)

// Loop is one call of an Each: it goes through the batches that have some components.
// While one runs, changes wait in the queue.
type Loop struct {
	Core    *Core
	Handles []components.Handle // of the batch that is being visited
	Row     int                 // of the object that is being visited

	types   []reflect.Type
	left    []Batch
	own     []Batch // what left is a part of, in a loop over one batch
	columns [3]openColumn
	told    int // how many rows of the batch [Loop.tell] has dealt with
}

// BeginLoop starts a loop over all objects.
func (w *Core) BeginLoop() *Loop {
	if w.batches.parallel {
		panic("ecs: within Parallel, Each goes through the batch and not the world")
	}
	l := w.newLoop()
	l.left = w.Batches()
	return l
}

// BeginLoop starts a loop over one batch. It is safe for concurrent use.
func (b Batch) BeginLoop() *Loop {
	l := b.w.newLoop()
	l.own = append(l.own[:0], b)
	if b.held && len(b.w.queue.vacated) > 0 && slices.Contains(read[zorder.Rank](b.w.rank, b), vacant) {
		l.own = l.own[:0] // some have left their rows, so each is visited where it is now
		handles := b.Handles()
		for i, h := range handles {
			// The handle of an erased object may be another's by now.
			if one, found := b.w.BatchOf(h); found && b.w.rowOf(one.first) == &handles[i] {
				l.own = append(l.own, one)
			}
		}
	}
	l.left = l.own
	return l
}

func (w *Core) newLoop() *Loop {
	q := &w.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.loops.Add(1)
	if len(q.spare) == 0 {
		q.spare = append(q.spare, &Loop{Core: w})
	}
	l := q.spare[len(q.spare)-1]
	q.spare, q.running = q.spare[:len(q.spare)-1], append(q.running, l)
	return l
}

func (l *Loop) end() {
	w, q := l.Core, &l.Core.queue
	l.Handles = nil
	q.mutex.Lock()
	q.running = slices.DeleteFunc(q.running, func(other *Loop) bool { return other == l })
	q.spare = append(q.spare, l)
	q.mutex.Unlock()
	q.loops.Add(-1)
	w.Flush()
}

// AbandonLoops ends those that a panic has left running.
func (w *Core) AbandonLoops() {
	for w.queue.active() {
		l := w.queue.running[0]
		l.left = nil
		l.Next()
	}
}

// Over names the components that the loop wants.
func (l *Loop) Over(types ...reflect.Type) *Loop {
	l.types = append(l.types[:0], types...)
	if slices.Contains(l.types, l.Core.handle.Type) {
		l.end()
		panic("ecs: a handle is no component to loop over; it is visit's first parameter")
	}
	l.Core.useTypes(l.types)
	return l
}

// Next moves on to a batch that has all the components. After the last, it ends the loop.
func (l *Loop) Next() bool {
	if l.told > 0 {
		l.tell(len(l.Handles))
		l.told = 0
	}
	for i := 0; l.Handles != nil && i < len(l.types); i++ {
		l.columns[i].record(l.Handles)
	}
	for len(l.left) > 0 {
		b := l.left[0]
		l.left = l.left[1:]
		if l.open(b) {
			return true
		}
	}
	l.end()
	return false
}

// Column returns the first of the batch's components of the loop's ith type.
func (l *Loop) Column(i int) unsafe.Pointer { return l.columns[i].first }

func (l *Loop) open(b Batch) bool {
	kind := b.archetype
	if kind == nil {
		kind = b.w.archetypeOf(b.first)
	}
	if b.w.lockTypes() {
		defer b.w.untyped.mutex.Unlock()
	}
	for i, t := range l.types {
		at := slices.IndexFunc(kind.columns, func(c *Column) bool { return c.Type == t })
		if at < 0 {
			return false
		}
		l.columns[i].column = kind.columns[at]
	}
	for i := range l.types {
		l.columns[i].watch(b)
	}
	l.Handles = b.Handles()
	return true
}

// openColumn is one that a loop may or may not write to. Which it did shows by
// comparing with a copy, at far less than the cost of resolving the objects.
type openColumn struct {
	column *Column
	first  unsafe.Pointer
	before []byte // empty if no write could add to a log
	last   []byte // the last row that was told of, as it was then
}

func (o *openColumn) watch(b Batch) {
	c := o.column
	o.first, o.before = c.at(b.first), o.before[:0]
	drawn := c.drawn != nil && !c.drawn.All() && !c.w.Changes.Looks.All()
	if drawn || c.index.listens() || c.outlines.listens() {
		o.before = append(o.before, unsafe.Slice((*byte)(o.first), int(c.size)*b.count)...)
	}
}

// record tells the column what was written since watch.
func (o *openColumn) record(all []components.Handle) {
	const rowsAtOnce = 16
	before, now := o.before, unsafe.Slice((*byte)(o.first), len(o.before))
	if bytes.Equal(before, now) {
		return
	}
	for handles := range slices.Chunk(all, rowsAtOnce) {
		length := len(handles) * int(o.column.size)
		if !bytes.Equal(before[:length], now[:length]) {
			o.column.wroteEach(handles)
		}
		before, now = before[length:], now[length:]
	}
}

// recordLabels tells of the texts and shapes that the loop has written so far in its batch.
func (l *Loop) recordLabels() {
	for i := 0; l.Handles != nil && i < len(l.types); i++ {
		if o := &l.columns[i]; o.column.makesLabel() || o.column == l.Core.surface && len(l.Core.Labels.Slots) > 0 {
			if now := unsafe.Slice((*byte)(o.first), int(o.column.size)*len(l.Handles)); !bytes.Equal(o.before, now) {
				o.record(l.Handles)
				o.before = append(o.before[:0], now...)
			}
		}
	}
}
