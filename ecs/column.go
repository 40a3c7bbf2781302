package ecs

import (
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

// Column reads and writes the component T of a world's objects, and records
// each change so that only what changed is drawn again.
type Column[T any] struct {
	w  *World
	id arche.ID
}

// ColumnOf returns the column of a component type, such as one of your own.
// Components are plain data, without pointers.
func ColumnOf[T any](w *World) Column[T] {
	return Column[T]{w, arche.ComponentID[T](&w.arche)}
}

func (c *Column[T]) register(w *World) arche.ID {
	*c = ColumnOf[T](w)
	return c.id
}

// at returns the entity's component, or nil.
func (c Column[T]) at(e arche.Entity) *T { return (*T)(c.w.arche.GetUnchecked(e, c.id)) }

// Get returns an object's component, if there is such an object and it has one.
func (c Column[T]) Get(h components.Handle) (value T, ok bool) {
	if e, found := c.w.order.Find(h); found {
		if p := c.at(e); p != nil {
			return *p, true
		}
	}
	return value, false
}

// Set gives an object the component, and makes the object if it is missing.
// Setting a one-shot channel also resets the object's Anim clock, which starts
// all of its channels anew.
func (c Column[T]) Set(h components.Handle, value T) {
	e, ok := c.w.entityWith(h, c.id)
	if !ok {
		return
	}
	*c.at(e) = value
	if c.w.oneShots.Get(c.id) {
		c.w.Anim.Set(h, components.Anim{})
	}
}

// Remove takes the component from an object, if it has one. Anim and Detached
// go with the last one-shot channel. A Transform is zeroed instead, since every
// object has one.
func (c Column[T]) Remove(h components.Handle) {
	w := c.w
	e, found := w.order.Find(h)
	if !found || c.at(e) == nil || c.id == w.handle.id {
		return
	}
	if c.id == w.Transform.id {
		w.Transform.Set(h, components.Transform{})
		return
	}
	w.journal.Touch(h)
	w.arche.Remove(e, w.list(c.id)...)
	w.batches.valid = false
	if rest := w.arche.Mask(e); w.oneShots.Get(c.id) && !rest.ContainsAny(&w.oneShots) {
		w.Anim.Remove(h)
		w.Detached.Remove(h)
	}
}

// Read returns the component of each object in a batch, or nil if they lack it.
// The slice is the world's own memory, and is not for writing.
func (c Column[T]) Read(b Batch) []T {
	// arche keeps each component of an archetype in one array, in the same order
	// for all. Nothing else here relies on its layout.
	first := c.at(b.first)
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, b.n)
}

// Write is Read for changing the components. It records all of them as changed.
func (c Column[T]) Write(b Batch) []T {
	values := c.Read(b)
	switch {
	case values == nil:
	case c.id == c.w.Transform.id || c.id == c.w.LoopTranslate.id:
		c.w.journal.MoveEach(b.Handles())
	default:
		c.w.journal.TouchEach(b.Handles())
	}
	return values
}
