package ecs

import (
	"iter"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Column reads and writes the component T of a world's objects, and records
// each change so that only what changed is drawn again.
type Column[T any] struct{ column *world.Column }

// ColumnOf returns the column of a component type, such as one of your own. Any
// type will do, but a snapshot holds only plain data: no pointers, functions,
// channels or interfaces.
func ColumnOf[T any](w *World) Column[T] { return Column[T]{world.ColumnOf[T](w.core)} }

func (c *Column[T]) join(core *world.Core) { c.column = world.ColumnOf[T](core) }

// Get returns an object's component, if there is such an object and it has one.
func (c Column[T]) Get(h components.Handle) (value T, ok bool) {
	if component := c.column.Find(h); component != nil {
		return *(*T)(component), true
	}
	return value, false
}

// Has reports whether an object has the component. A type with no fields makes a
// tag, of which there is no more to know.
func (c Column[T]) Has(h components.Handle) bool { return c.column.Has(h) }

// Edit returns an object's component to change in place, or nil if it has none.
// Use the pointer at once: it goes stale when objects or components come or go.
func (c Column[T]) Edit(h components.Handle) *T { return (*T)(c.column.Edit(h)) }

// Set gives an object the component, and makes the object if it is missing. For a handle
// from [World.Spawn] whose object has gone, it does nothing.
//
// Setting a one-shot channel also resets the object's Anim clock, which starts
// all of its channels anew. An object's Handle cannot be set: see [World.Swap].
func (c Column[T]) Set(h components.Handle, value T) {
	if component := c.column.Put(h); component != nil {
		*(*T)(component) = value
	}
}

// Start is Set for a one-shot channel, but the object's other channels run on
// undisturbed. If one of this type runs, the new one goes on from where that has
// come to. For any other component it is the same as Set.
func (c Column[T]) Start(h components.Handle, channel T) {
	*(*T)(c.column.Start(h)) = channel
	c.column.Core().Flush()
}

// Ended yields the objects whose one-shot channel of this type came to its end
// when Animate last ran, by the handles that they have now. So a system hears of each
// once, in the tick after the frame that showed its target. The loop may change the world.
func (c Column[T]) Ended() iter.Seq[components.Handle] { return ended(c.column) }

func ended(column *world.Column) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { column.EachEnded(yield) }
}

// Remove takes the component from an object, if it has one. Anim and Detached
// go with the last one-shot channel. A Transform is zeroed instead, since every
// object has one.
func (c Column[T]) Remove(h components.Handle) { c.column.Remove(h) }

// Read returns the component of each object in a batch, or nil if they lack it.
// The slice is the world's own memory, and is not for writing.
func (c Column[T]) Read(b Batch) []T {
	first, count := c.column.Read(b.checked())
	return unsafe.Slice((*T)(first), count)
}

// Write is Read for changing the components. It records all of them as changed,
// for this frame: call it again in each tick in which you write.
func (c Column[T]) Write(b Batch) []T {
	first, count := c.column.Write(b.checked())
	return unsafe.Slice((*T)(first), count)
}
