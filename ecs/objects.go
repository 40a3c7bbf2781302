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

// All yields the handle of every object, as Handles does for a range.
func (w *World) All() iter.Seq[components.Handle] { return w.core.Handles(world.AllHandles) }

// Handles yields the handles of the objects in a range, in ascending order. The
// loop may change, make and erase objects: it goes on from the next higher handle.
func (w *World) Handles(r components.Range) iter.Seq[components.Handle] {
	return w.core.Handles(world.SpanOf(r))
}

// Draw makes an object show a surface at (x, y). It makes the object if [Column.Set]
// would, and otherwise leaves its colour, pose and animations alone.
func (w *World) Draw(h components.Handle, s components.Surface, x, y float32) {
	w.core.Draw(h, s, x, y)
}

// Erase removes an object, if there is one.
func (w *World) Erase(h components.Handle) { w.core.Erase(h) }

// EraseTree removes an object with its children, their children and so on. If the
// object has gone already, it removes those that it left behind. It may be called
// wherever Erase may.
func (w *World) EraseTree(h components.Handle) { w.core.EraseTree(h) }

// Children yields the objects whose Parent names a handle, in ascending order. Its
// cost follows their number. The loop may change the world: it goes through the
// children that there were at its start, and skips those that have left since.
// It may not be called within [World.Parallel].
func (w *World) Children(parent components.Handle) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { w.core.EachChild(parent, yield) }
}

// EraseRange removes the objects in a range. Its cost follows their number, not
// the range's length.
func (w *World) EraseRange(r components.Range) { w.core.EraseSpan(world.SpanOf(r)) }

// EraseAll removes every object.
func (w *World) EraseAll() { w.core.EraseSpan(world.AllHandles) }

// Clone makes the object to a copy of the object from, with all its components
// and the start times of its animations. The two share no slice or map of plain
// data. It does nothing if from is missing.
func (w *World) Clone(from, to components.Handle) { w.core.Clone(from, to) }

// Swap exchanges the handles of two objects. If only one exists, it moves. Each
// keeps its children.
func (w *World) Swap(a, b components.Handle) { w.core.Swap(a, b) }
