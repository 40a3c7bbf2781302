package ecs

import (
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Len returns the number of objects, visible or not.
func (w *World) Len() int { return w.core.Len() }

// Has reports whether there is an object with this handle. One that a
// running [Each] has erased does not count.
func (w *World) Has(h components.Handle) bool { return w.core.Has(h) }

// All yields the handle of every object, in ascending order. The loop may change the world.
func (w *World) All() iter.Seq[components.Handle] { return w.core.Handles(world.AllHandles) }

// Handles yields the handles of the objects in a range, in ascending order. The
// loop may change, make and erase objects: it goes on from the next higher handle.
func (w *World) Handles(r components.Range) iter.Seq[components.Handle] {
	return w.core.Handles(world.SpanOf(r))
}

// Draw sets an object's Surface and position, as a script's draw does, and leaves its other
// components alone. Like [Column.Set], it makes the object if there is none.
func (w *World) Draw(h components.Handle, s components.Surface, x, y float32) {
	w.core.Draw(h, s, x, y)
}

// Erase removes an object, if there is one.
func (w *World) Erase(h components.Handle) { w.core.Erase(h) }

// EraseTree removes an object and all its descendants. If the object is already gone, it removes
// the descendants that are left. You may call it wherever you may call Erase.
func (w *World) EraseTree(h components.Handle) { w.core.EraseTree(h) }

// Children yields an object's children, in ascending order. Its cost depends only on their number.
// The loop may change the world: it skips children that have left, and does not visit new ones. Do
// not call it inside [World.Parallel].
func (w *World) Children(parent components.Handle) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { w.core.EachChild(parent, yield) }
}

// EraseRange removes the objects in a range. Its cost follows their number, not
// the range's length.
func (w *World) EraseRange(r components.Range) { w.core.EraseSpan(world.SpanOf(r)) }

// EraseAll removes every object.
func (w *World) EraseAll() { w.core.EraseSpan(world.AllHandles) }

// Clone makes the object to a copy of the object from, with all its components and the start times
// of its animations. The copy gets its own slices and maps of plain data. For a fresh handle to
// copy to, call [World.Spawn] with no components.
//
// Clone does nothing if from is missing, or if to was spawned and has been erased.
func (w *World) Clone(from, to components.Handle) { w.core.Clone(from, to) }

// Swap exchanges the handles of two objects, and each keeps its children. If only one of them
// exists, it moves to the other handle.
func (w *World) Swap(a, b components.Handle) { w.core.Swap(a, b) }
