package world

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

// queue holds back all that would move a row while a loop goes over the rows.
//
// An Each has pointers into them, so a change waits whole until the outermost one
// ends. Nobody can tell when a loop over [Core.HoldRows] ends, so a change there
// shows at once, and only giving up the object's old row waits.
type queue struct {
	loops          atomic.Int32 // how many are running
	running, spare []*Loop
	mutex          sync.Mutex // for the workers of Parallel
	changes        []change
	values         []any // of the objects to be spawned

	// Outside Parallel, the objects that have changes, and whether any erases them.
	changed  map[components.Handle]bool
	erasing  bool
	swapping bool
	// reparented has those of them whose Parent is to change.
	reparented map[components.Handle]bool

	held    bool
	vacated []arche.Entity // the rows to give up, in order
	// holders has the entity that keeps the row of each which has left it while
	// rows are held. A new entity has no held row, and stands for itself.
	holders map[arche.Entity]arche.Entity
}

// change is something to do to an object. It is no closure, which would be allocated.
type change struct {
	verb          verb
	tree          bool // the descendants are erased too
	handle, other components.Handle
	column        *Column
	value         unsafe.Pointer
	first, end    int // of the values to spawn with
}

type verb uint8

const (
	set verb = iota
	start
	remove
	spawn
	erase
	clone // from other
	swap  // with other
)

func (w *Core) apply(c *change) {
	switch c.verb {
	case set:
		c.column.putFrom(c.handle, c.value)
	case start:
		c.column.startFrom(c.handle, c.value)
	case remove:
		c.column.Remove(c.handle)
	case spawn:
		w.spawn(c.handle, w.queue.values[c.first:c.end])
	case erase:
		if c.tree {
			w.EraseTree(c.handle)
		} else {
			w.Erase(c.handle)
		}
	case clone:
		w.Clone(c.other, c.handle)
	case swap:
		w.Swap(c.other, c.handle)
	}
}

func (q *queue) active() bool { return q.loops.Load() > 0 }

// Flush applies the changes, unless a loop runs.
func (w *Core) Flush() {
	q := &w.queue
	if q.active() || w.batches.parallel || len(q.changes) == 0 {
		return
	}
	q.erasing, q.swapping = false, false
	clear(q.changed)
	clear(q.reparented)
	for i := range q.changes {
		c := &q.changes[i]
		w.apply(c)
		if c.column != nil {
			c.column.usedWaiting = 0
		}
	}
	clear(q.values)
	q.changes, q.values = q.changes[:0], q.values[:0]
}

// sortFrom puts what workers have asked for in an order that does not depend on them.
func (q *queue) sortFrom(first int) {
	slices.SortStableFunc(q.changes[first:], func(a, b change) int { return cmp.Compare(a.handle, b.handle) })
	for i := first; q.active() && i < len(q.changes); i++ { // an Each around the Parallel goes on
		q.note(&q.changes[i])
	}
}

func (w *Core) enqueue(c change) {
	q := &w.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	w.add(c)
}

// enqueueValue is enqueue for a change that has a value, and returns where that goes.
func (w *Core) enqueueValue(do verb, c *Column, h components.Handle) unsafe.Pointer {
	w.queue.mutex.Lock()
	defer w.queue.mutex.Unlock()
	if c.usedWaiting == len(c.waiting) {
		c.waiting = append(c.waiting, c.newValue())
	}
	value := c.waiting[c.usedWaiting]
	c.usedWaiting++
	w.add(change{verb: do, handle: h, column: c, value: value})
	return value
}

// enqueuePair is enqueue for a change to two objects.
func (w *Core) enqueuePair(do verb, from, to components.Handle) {
	w.batches.refuseIfParallel()
	q := &w.queue
	w.add(change{verb: do, handle: to, other: from})
	q.changed[from] = w.Erasing(from) // so that later changes to it wait too
	q.swapping = q.swapping || do == swap
}

func (w *Core) add(c change) {
	q := &w.queue
	q.changes = append(q.changes, c)
	if !w.batches.parallel {
		q.note(&c)
	}
}

// note makes later changes to an object wait behind one. An object that is erased stays
// so for the loop, even if its handle is given to another.
func (q *queue) note(c *change) {
	if q.changed == nil {
		q.changed, q.reparented = map[components.Handle]bool{}, map[components.Handle]bool{}
	}
	if c.column != nil && c.column == c.column.w.parent {
		q.reparented[c.handle] = true
	}
	q.changed[c.handle] = q.changed[c.handle] || c.verb == erase
	q.erasing = q.erasing || c.verb == erase
}

// mustWait is false for an edit in a loop that moves nothing, unless it would overtake another.
func (c *Column) mustWait(h components.Handle, do verb) bool {
	w := c.w
	if w.batches.parallel || c == w.parent && w.queue.swapping {
		return true
	}
	_, othersWait := w.queue.changed[h]
	has := c.Find(h) != nil
	return othersWait || has == (do == remove)
}

// Erasing reports whether an object is only waiting for a loop to end.
func (w *Core) Erasing(h components.Handle) bool { return w.queue.erasing && w.queue.changed[h] }
