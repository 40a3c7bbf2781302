package ecs

import (
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Column reads and writes the component T of a world's objects, and records
// each change so that only what changed is drawn again.
type Column[T any] struct {
	column   *world.Untyped
	deferred *deferred
}

// ColumnOf returns the column of a component type, such as one of your own. Any
// type will do, but a snapshot holds only plain data: no pointers, functions,
// channels or interfaces.
func ColumnOf[T any](w *World) Column[T] {
	return Column[T]{world.UntypedOf[T](w.world), &w.deferred}
}

func join[T any](c *Column[T], w *World) { *c = ColumnOf[T](w) }

// Get returns an object's component, if there is such an object and it has one.
func (c Column[T]) Get(h components.Handle) (value T, ok bool) {
	if component := c.column.Find(h); component != nil {
		return *(*T)(component), true
	}
	return value, false
}

// Has reports whether an object has the component. A type with no fields makes a
// tag, of which there is no more to know.
func (c Column[T]) Has(h components.Handle) bool { return c.deferred.has(c.column, h) }

// Edit returns an object's component to change in place, or nil if it has none.
// Use the pointer at once: it goes stale when objects or components come or go.
func (c Column[T]) Edit(h components.Handle) *T { return (*T)(c.column.Edit(h)) }

// Set gives an object the component, and makes the object if it is missing.
// Setting a one-shot channel also resets the object's Anim clock, which starts
// all of its channels anew. An object's Handle cannot be set: see [World.Swap].
func (c Column[T]) Set(h components.Handle, value T) {
	if component := c.deferred.put(c.column, h); component != nil {
		*(*T)(component) = value
	}
}

// Remove takes the component from an object, if it has one. Anim and Detached
// go with the last one-shot channel. A Transform is zeroed instead, since every
// object has one.
func (c Column[T]) Remove(h components.Handle) { c.deferred.remove(c.column, h) }

// Read returns the component of each object in a batch, or nil if they lack it.
// The slice is the world's own memory, and is not for writing.
func (c Column[T]) Read(b Batch) []T {
	first, count := c.column.Read(b.batch.Checked())
	return unsafe.Slice((*T)(first), count)
}

// Write is Read for changing the components. It records all of them as changed.
func (c Column[T]) Write(b Batch) []T {
	first, count := c.column.Write(b.batch.Checked())
	return unsafe.Slice((*T)(first), count)
}
