package world

import (
	"iter"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/plain"
)

// Len returns the number of objects, visible or not.
func (w *Core) Len() int {
	if w.draft.open {
		return w.order.Len() + 1
	}
	return w.order.Len()
}

// Has reports whether there is an object with this handle, which is not waiting to be erased.
func (w *Core) Has(h components.Handle) bool { return w.exists(h) && !w.Erasing(h) }

func (w *Core) exists(h components.Handle) bool {
	w.visit(h)
	_, found := w.order.Find(h)
	return found || w.draft.is(h)
}

// Handles yields the handles of the objects in a span, in ascending order.
func (w *Core) Handles(span Span) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		w.visit(components.Handle(span.First))
		eachIn(w.Order(), span, yield)
	}
}

// IsBare reports whether an object has only the components that all have.
func (w *Core) IsBare(h components.Handle) bool {
	e, found := w.Order().Find(h)
	return found && len(w.archetypeOf(e).columns) == len(w.basics)
}

func (w *Core) handleOf(e arche.Entity) components.Handle {
	return *(*components.Handle)(w.handle.at(e))
}

func (w *Core) list(columns ...*Column) []arche.ID {
	w.ids = w.ids[:0]
	for _, c := range columns {
		w.ids = append(w.ids, c.id)
	}
	return w.ids
}

// Draw makes an object show a surface at (x, y).
func (w *Core) Draw(h components.Handle, s components.Surface, x, y float32) {
	shown := (*components.Surface)(w.surface.Put(h))
	if shown == nil {
		return
	}
	*shown = s
	*(*components.Transform)(w.transform.Put(h)) = components.Transform{X: x, Y: y}
	*(*Origin)(w.origin.Put(h)) = w.Origin
}

// Erase removes an object, if there is one.
func (w *Core) Erase(h components.Handle) {
	if w.queue.active() {
		w.enqueue(change{verb: erase, handle: h})
		return
	}
	w.batches.refuseIfParallel()
	if e, found := w.Order().Find(h); found {
		w.forget(h, e)
		w.vacate(e)
	}
}

// forget takes a handle from its entity.
func (w *Core) forget(h components.Handle, e arche.Entity) {
	w.order.Delete(h)
	w.Changes.noteUnlisted()
	w.outlines.log.add(h)
	w.tellIndexes(h, e)
	if looks := &w.Changes.Looks; !looks.All() && w.HasChildren(h) {
		looks.add(h) // so that they are no longer drawn
	}
}

// tellIndexes notes that a handle has gained or lost all of an entity's components.
func (w *Core) tellIndexes(h components.Handle, e arche.Entity) {
	if w.hasAny(e, &w.indexed) {
		for _, c := range w.archetypeOf(e).columns {
			c.index.add(h)
		}
	}
}

func (w *Core) removeEntity(e arche.Entity) {
	w.beforeReshaping()
	w.guardPointers(e)
	w.arche.RemoveEntity(e)
}

// EraseSpan removes the objects in a span, and in a loop those that are yet to come there.
func (w *Core) EraseSpan(span Span) {
	w.batches.refuseIfParallel()
	if span == AllHandles && !w.queue.active() { // from the top, no row has to move
		for h, found := w.Order().Last(); found; h, found = w.Order().Last() {
			w.Erase(h)
		}
		return
	}
	if w.queue.active() {
		for _, c := range w.queue.changes {
			if span.Contains(c.handle) {
				w.Erase(c.handle)
			}
		}
	}
	for h := range w.Handles(span) {
		w.Erase(h)
	}
}

// Clone makes the object to a copy of the object from, if that exists and to is not gone
// for good. The two share no plain data.
func (w *Core) Clone(from, to components.Handle) {
	if w.queue.active() {
		w.enqueuePair(clone, from, to)
		return
	}
	w.visit(from)
	w.visit(to)
	original, found := w.Order().Find(from)
	if !found || from == to || w.isGone(to) {
		return
	}
	w.Erase(to)
	if !w.beginDraft(to) {
		return
	}
	for _, c := range w.archetypeOf(original).columns {
		switch {
		case c == w.handle:
			continue
		case c.untyped:
			*(*plain.Encoded)(c.inDraft()) = (*plain.Encoded)(c.at(original)).Unshared()
		case c.pointers && plain.Check(c.Type) == nil:
			plain.Copy(c.value(c.inDraft()), c.value(c.at(original)))
		default:
			c.assign(c.inDraft(), c.at(original))
		}
		c.wrote(to)
	}
	w.finishDraft()
}

// Swap exchanges the handles of two objects. If only one exists, it moves. Each keeps its children.
func (w *Core) Swap(a, b components.Handle) {
	if w.queue.active() {
		w.enqueuePair(swap, a, b)
		return
	}
	w.visit(a)
	w.visit(b)
	w.batches.refuseIfParallel()
	w.swapTransitions(a, b)
	moves := [...]renaming{w.renaming(a, b), w.renaming(b, a)}
	for _, m := range moves {
		if m.found {
			w.order.Delete(m.from)
			w.tellIndexes(m.from, m.entity)
			w.handle.wrote(m.from)
		}
	}
	for i, m := range moves {
		if m.found && (i == 0 || a != b) {
			w.rename(m.entity, m.to)
			w.order.Put(m.to, m.entity)
			w.surface.index.add(m.to) // it may be the picture of a text that has just gone
			w.tellIndexes(m.to, m.entity)
			w.handle.wrote(m.to)
		}
	}
	w.children.moved = w.children.moved[:0]
	for _, m := range moves {
		for _, child := range m.children {
			*(*components.Parent)(w.parent.at(child)) = components.Parent{Handle: m.to}
			w.parent.wrote(w.handleOf(child))
		}
	}
}

// renaming is one half of a swap.
type renaming struct {
	from, to components.Handle
	entity   arche.Entity
	found    bool
	children []arche.Entity
}

func (w *Core) renaming(from, to components.Handle) renaming {
	m, moved := renaming{from: from, to: to}, &w.children.moved
	// The orphans of one that is gone must not pass to the object that takes its handle.
	if m.entity, m.found = w.Order().Find(from); !m.found && (!w.WasSpawned(from) || !w.exists(to)) {
		return m
	}
	first := len(*moved)
	for child := range w.Children(from) {
		e, _ := w.order.Find(child)
		*moved = append(*moved, e)
	}
	m.children = (*moved)[first:]
	return m
}
