package ecs

import (
	"fmt"
	"iter"
	"math"
	"reflect"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"example.com/maid/components"
)

// Len returns the number of objects, visible or not.
func (w *World) Len() int { return w.order.Len() }

// Has reports whether there is an object with this handle.
func (w *World) Has(h components.Handle) bool {
	_, found := w.order.Find(h)
	return found
}

// All yields the handle of every object, as Handles does for a range.
func (w *World) All() iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		for h := range w.order.From(math.MinInt32) {
			if !yield(h) {
				return
			}
		}
	}
}

// Handles yields the handles of the objects in a range, in ascending order. The
// loop may change those objects, but must not make or erase any.
func (w *World) Handles(r components.Range) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		for h := range w.order.From(r.First) {
			if !r.Contains(h) || !yield(h) {
				return
			}
		}
	}
}

// Draw makes an object show a surface at (x, y). It makes the object if it is
// missing, and otherwise leaves its colour, pose and animations alone.
func (w *World) Draw(h components.Handle, s components.Surface, x, y float32) {
	if e, ok := w.entityWith(h, w.Surface.id); ok {
		*w.Surface.at(e) = s
		*w.Transform.at(e) = components.Transform{X: x, Y: y}
		*w.origin.at(e) = w.journal.Origin
	}
}

// entityWith returns an object's entity for writing, after making the object or
// adding the component as needed. It fails only past the limit on objects.
func (w *World) entityWith(h components.Handle, id arche.ID) (arche.Entity, bool) {
	w.journal.Touch(h)
	e, found := w.order.Find(h)
	switch {
	case found && w.arche.HasUnchecked(e, id):
		return e, true
	case found:
		w.arche.Add(e, w.list(id)...)
	case w.Len() >= w.config.MaxObjects:
		if w.err == nil {
			w.err = fmt.Errorf("object %d would pass the limit of %d objects", h, w.config.MaxObjects)
		}
		return e, false
	default:
		ids := w.list(w.handle.id, w.rank.id, w.origin.id, w.Transform.id, id)
		if id == w.Transform.id || id == w.handle.id {
			ids = ids[:len(ids)-1]
		}
		e = w.arche.NewEntity(ids...)
		*w.handle.at(e) = h
		w.order.Put(h, e)
	}
	w.batches.valid = false
	return e, true
}

func (w *World) list(ids ...arche.ID) []arche.ID {
	w.ids = append(w.ids[:0], ids...)
	return w.ids
}

// Erase removes an object, if there is one.
func (w *World) Erase(h components.Handle) {
	if e, found := w.order.Find(h); found {
		w.arche.RemoveEntity(e)
	}
}

// EraseRange removes the objects in a range. Its cost follows their number, not
// the range's length.
func (w *World) EraseRange(r components.Range) {
	for h, found := w.order.Next(r.First); found && r.Contains(h); h, found = w.order.Next(h) {
		w.Erase(h)
	}
}

// EraseAll removes every object.
func (w *World) EraseAll() {
	for h, found := w.order.Last(); found; h, found = w.order.Last() {
		w.Erase(h)
	}
}

// removalListener keeps the index true however an entity is removed.
type removalListener struct{ w *World }

func (removalListener) Subscriptions() event.Subscription { return event.EntityRemoved }
func (removalListener) Components() *arche.Mask           { return nil }

func (l removalListener) Notify(_ *arche.World, ev arche.EntityEvent) {
	if w := l.w; ev.Removed.Get(w.rank.id) {
		h := *w.handle.at(ev.Entity)
		w.order.Delete(h)
		w.journal.Touch(h)
		w.batches.valid = false
	}
}

// Clone makes the object to a copy of the object from, with all its components
// and the start times of its animations. It does nothing if from is missing.
func (w *World) Clone(from, to components.Handle) {
	original, found := w.order.Find(from)
	if !found || from == to {
		return
	}
	w.Erase(to)
	clone, ok := w.entityWith(to, w.Transform.id)
	if !ok {
		return
	}
	for _, id := range w.arche.Ids(original) {
		if !w.arche.HasUnchecked(clone, id) {
			w.arche.Add(clone, w.list(id)...)
		}
		info, _ := arche.ComponentInfo(&w.arche, id)
		value := reflect.NewAt(info.Type, w.arche.GetUnchecked(original, id)).Elem()
		reflect.NewAt(info.Type, w.arche.GetUnchecked(clone, id)).Elem().Set(value)
	}
	*w.handle.at(clone) = to
}

// Swap exchanges the handles of two objects. If only one exists, it moves.
func (w *World) Swap(a, b components.Handle) {
	first, hasFirst := w.order.Find(a)
	second, hasSecond := w.order.Find(b)
	w.order.Delete(a)
	w.order.Delete(b)
	if hasFirst {
		w.rename(first, b)
	}
	if hasSecond {
		w.rename(second, a)
	}
}

func (w *World) rename(e arche.Entity, h components.Handle) {
	*w.handle.at(e) = h
	w.order.Put(h, e)
	w.journal.Touch(h)
}
