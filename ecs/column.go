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

// Has reports whether an object has the component. Use it for tags, which are types with no fields.
func (c Column[T]) Has(h components.Handle) bool { return c.column.Has(h) }

// Edit returns an object's component to change in place, or nil if it has none.
// Use the pointer at once: it goes stale when objects or components come or go.
func (c Column[T]) Edit(h components.Handle) *T { return (*T)(c.column.Edit(h)) }

// Set adds or replaces an object's component. If there is no such object, Set makes it, unless the
// handle came from [World.Spawn]: an erased object stays erased.
//
// Setting a one-shot channel starts all the object's channels again. To avoid that, use
// [Column.Start]. An object's Handle cannot be set: see [World.Swap].
func (c Column[T]) Set(h components.Handle, value T) {
	if component := c.column.Put(h); component != nil {
		*(*T)(component) = value
	}
}

// Start gives an object a one-shot channel, and leaves its other channels running. If one of this
// type is running, the new one takes over from its present value. For any other component, Start is
// the same as Set.
func (c Column[T]) Start(h components.Handle, channel T) {
	*(*T)(c.column.Start(h)) = channel
	c.column.Core().Flush()
}

// Ended yields the objects whose one-shot channel of this type has just ended. A system sees each
// of them once, in the tick after the frame that showed the target. The loop may change the world.
func (c Column[T]) Ended() iter.Seq[components.Handle] { return ended(c.column) }

func ended(column *world.Column) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { column.EachEnded(yield) }
}

// Remove takes the component from an object, if it has one. Removing the last one-shot channel also
// removes Anim and Detached. Every object has a Transform, so that is set to zero instead.
func (c Column[T]) Remove(h components.Handle) { c.column.Remove(h) }

// Read returns the component of each object in a batch, or nil if they lack it.
// The slice is the world's own memory, and is not for writing.
func (c Column[T]) Read(b Batch) []T {
	first, count := c.column.Read(b.checked())
	return unsafe.Slice((*T)(first), count)
}

// Write is like Read, but you may change the components. It marks them as changed for this frame,
// so call it again in each tick in which you write.
func (c Column[T]) Write(b Batch) []T {
	first, count := c.column.Write(b.checked())
	return unsafe.Slice((*T)(first), count)
}
