package world

import (
	"reflect"
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/label"
)

// Column is the work of an ecs.Column, on pointers to components of one type.
//
// Go compiles a generic type's methods for each component in every package that
// sees the world. With this work in them, each such package took seconds.
type Column struct {
	Type reflect.Type

	w        *Core
	id       arche.ID
	name     string // as it is stored
	size     uintptr
	pointers bool
	refused  bool // it is past the limit on types
	untyped  bool // its values are still encoded: see [untyped]
	zero     unsafe.Pointer

	// The logs that hear of writes: Resolve's, and that of whoever keeps track of
	// this component. Either may be nil.
	drawn, index *Log
	outlines     *Log // nil unless the component bears on where an object lies

	leaving, filling unsafe.Pointer // see guardPointers

	// The draft's component.
	draft   unsafe.Pointer
	drafted bool

	// Room for the values that wait in the queue. They never move, since a worker
	// writes its value after the queue is unlocked.
	waiting     []unsafe.Pointer
	usedWaiting int
}

// Core returns the column's world.
func (c *Column) Core() *Core { return c.w }

// wrote is the one path by which a write to an object becomes known.
func (c *Column) wrote(h components.Handle) {
	changes := &c.w.Changes
	changes.edits++
	if !changes.Looks.endsWith(h) {
		c.drawn.add(h)
	}
	c.index.add(h)
	c.outlines.add(h)
}

// wroteEach is wrote for several objects. It is safe for concurrent use.
func (c *Column) wroteEach(handles []components.Handle) {
	c.w.Changes.batchEdits.Add(1)
	c.drawn.addEach(handles)
	c.index.addEach(handles)
	c.outlines.addEach(handles)
}

func (c *Column) at(e arche.Entity) unsafe.Pointer {
	if c.refused {
		return nil
	}
	return c.w.arche.GetUnchecked(e, c.id)
}

func (c *Column) newValue() unsafe.Pointer { return reflect.New(c.Type).UnsafePointer() }

func (c *Column) value(at unsafe.Pointer) reflect.Value { return reflect.NewAt(c.Type, at).Elem() }

func (c *Column) assign(to, from unsafe.Pointer) {
	if c.pointers {
		c.value(to).Set(c.value(from))
	} else {
		copy(unsafe.Slice((*byte)(to), c.size), unsafe.Slice((*byte)(from), c.size))
	}
}

// Find returns an object's component, or nil. It holds until the world next changes.
func (c *Column) Find(h components.Handle) unsafe.Pointer {
	c.w.visit(h)
	if c.w.draft.is(h) && c.drafted {
		return c.draft
	}
	if e, found := c.w.order.Find(h); found {
		return c.at(e)
	}
	return nil
}

// Has reports whether an object has the component, and is not waiting to be erased.
func (c *Column) Has(h components.Handle) bool { return c.Find(h) != nil && !c.w.Erasing(h) }

// Edit is Find for writing.
func (c *Column) Edit(h components.Handle) unsafe.Pointer {
	e, found := c.w.Order().Find(h)
	if !found || c.at(e) == nil || c == c.w.handle {
		return nil
	}
	c.wrote(h)
	if c.outlines != nil {
		c.w.outlines.noteWrite(c, Batch{w: c.w, first: e, last: e, count: 1})
	}
	return c.at(e)
}

// Put returns where an object's new value goes, after making the object or adding
// the component as needed. It returns nil past a limit, for a handle, and for a spawned object that has gone.
func (c *Column) Put(h components.Handle) unsafe.Pointer {
	w := c.w
	if w.queue.active() && c.mustWait(h, set) {
		return w.enqueueValue(set, c, h)
	}
	component := c.ensure(h)
	switch {
	case component == nil || c == w.handle:
		return nil
	case c.makesLabel():
		w.addSurface(h)
		return c.Find(h)
	case w.oneShots.Get(c.id):
		*(*components.Anim)(w.anim.ensure(h)) = components.Anim{}
		return c.Find(h) // the object may have moved
	}
	return component
}

func (c *Column) putFrom(h components.Handle, value unsafe.Pointer) {
	if component := c.Put(h); component != nil {
		c.assign(component, value)
	}
}

func (c *Column) ensure(h components.Handle) unsafe.Pointer {
	w := c.w
	w.visit(h)
	if c.refused {
		c.refuse()
		return nil
	}
	if w.draft.is(h) {
		c.wrote(h)
		return c.inDraft()
	}
	e, found := w.Order().Find(h)
	if !found {
		return c.inNewObject(h)
	}
	if c.at(e) == nil {
		w.beforeMove(e)
		w.arche.Add(e, w.list(c)...)
	}
	if polygon := (*Polygon)(w.polygon.at(e)); polygon != nil && c != w.polygon {
		polygon.Alone = false
	}
	c.wrote(h)
	return c.at(e)
}

func (c *Column) inNewObject(h components.Handle) unsafe.Pointer {
	w := c.w
	if w.WasSpawned(h) || !w.beginDraft(h) { // what was spawned and has gone stays gone
		return nil
	}
	c.wrote(h)
	component := c.inDraft()
	if w.shared || c == w.polygon { // users may look for the entity at once
		w.finishDraft()
		return c.Find(h)
	}
	return component
}

// Remove takes the component from an object, if it has one.
func (c *Column) Remove(h components.Handle) {
	w := c.w
	switch {
	case w.queue.active() && c.mustWait(h, remove):
		w.enqueue(change{verb: remove, handle: h, column: c})
		return
	case c.Find(h) == nil || c == w.handle:
		return
	case c == w.transform:
		c.putFrom(h, c.zero)
		return
	}
	e, _ := w.Order().Find(h)
	c.wrote(h)
	if c == w.depth || c.makesLabel() && w.surface.at(e) != nil {
		w.Changes.Looks.add(h) // Resolve looks for depths and unpainted labels only where such components are
	}
	if shown := (*components.Surface)(w.surface.at(e)); c.makesLabel() && shown != nil && shown.Slot >= label.FirstSlot {
		*shown = label.None
	}
	w.beforeMove(e)
	w.arche.Remove(e, w.list(c)...)
	if w.oneShots.Get(c.id) && !w.hasAny(e, &w.oneShots) {
		w.anim.Remove(h)
		w.detached.Remove(h)
	}
}

func (w *Core) hasAny(e arche.Entity, columns *arche.Mask) bool {
	has := w.arche.Mask(e)
	return has.ContainsAny(columns)
}

// Read returns the first of a batch's components and their count, or nil and 0.
func (c *Column) Read(b Batch) (unsafe.Pointer, int) {
	// arche keeps each component of an archetype in one array, in the same order for all.
	if first := c.at(b.first); first != nil {
		return first, b.count
	}
	return nil, 0
}

// Write is Read for changing the components.
func (c *Column) Write(b Batch) (unsafe.Pointer, int) {
	first, count := c.Read(b)
	switch {
	case first == nil:
	case c == c.w.handle: // only Swap renames an object
		return unsafe.Pointer(&slices.Clone(b.Handles())[0]), count
	default:
		c.wroteEach(b.Handles())
		if c.outlines != nil {
			c.w.outlines.noteWrite(c, b)
		}
	}
	return first, count
}

// read is [Column.Read] as a slice.
func read[T any](c *Column, b Batch) []T {
	first, count := c.Read(b)
	return unsafe.Slice((*T)(first), count)
}
