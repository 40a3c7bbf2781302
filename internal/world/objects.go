package world

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"example.com/maid/components"
)

// Len returns the number of objects, visible or not.
func (w *World) Len() int {
	if w.draft.open {
		return w.order.Len() + 1
	}
	return w.order.Len()
}

// Has reports whether there is an object with this handle.
func (w *World) Has(h components.Handle) bool {
	w.visit(h)
	_, found := w.order.Find(h)
	return found || w.draft.is(h)
}

// All yields the handle of every object, in ascending order.
func (w *World) All() iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		for h := range w.Order().From(math.MinInt32) {
			if !yield(h) {
				return
			}
		}
	}
}

// Handles yields the handles of the objects in a range, in ascending order.
func (w *World) Handles(r components.Range) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		w.visit(r.First)
		for h := range w.Order().From(r.First) {
			if !r.Contains(h) || !yield(h) {
				return
			}
		}
	}
}

// Draw makes an object show a surface at (x, y).
func (w *World) Draw(h components.Handle, s components.Surface, x, y float32) {
	if shown := (*components.Surface)(w.Surface.untyped.ensure(h)); shown != nil {
		*shown = s
		w.Transform.Set(h, components.Transform{X: x, Y: y})
		w.Origin.Set(h, w.Journal.Origin)
	}
}

// StoredColor returns an object's colour, which is white until it is given one.
func (w *World) StoredColor(h components.Handle) components.Color {
	if c, ok := w.Color.Get(h); ok {
		return c
	}
	return components.Color{ARGB: components.White}
}

// StoredPose returns an object's pose, which is neutral until it is given one.
func (w *World) StoredPose(h components.Handle) components.Pose {
	if p, ok := w.Pose.Get(h); ok {
		return p
	}
	return components.NeutralPose()
}

// newObject makes an object with the basic components and some more, all zero.
// It fails only past the limit on objects.
func (w *World) newObject(h components.Handle, more ...arche.ID) (arche.Entity, bool) {
	w.finishDraft()
	w.batches.refuseIfParallel()
	if !w.hasRoomFor(h) {
		return arche.Entity{}, false
	}
	w.list(w.basics...)
	for _, id := range more {
		if !slices.Contains(w.basics, id) {
			w.ids = append(w.ids, id)
		}
	}
	e := w.newEntity(w.ids)
	w.name(e, h)
	return e, true
}

func (w *World) hasRoomFor(h components.Handle) bool {
	hasRoom := w.Len() < w.Config.MaxObjects
	if !hasRoom && w.err == nil {
		w.err = FullError(fmt.Sprintf("object %d would pass the limit of %d objects", h, w.Config.MaxObjects))
	}
	return hasRoom
}

func (w *World) newEntity(ids []arche.ID) arche.Entity {
	w.beforeReshaping()
	e := w.arche.NewEntity(ids...)
	w.loan.admit(e)
	return e
}

func (w *World) name(e arche.Entity, h components.Handle) {
	*w.Handle.at(e) = h
	w.Order().Put(h, e)
	w.Journal.Touch(h)
}

func (w *World) list(ids ...arche.ID) []arche.ID {
	w.ids = append(w.ids[:0], ids...)
	return w.ids
}

// beforeMove must precede adding a component to an entity or removing one.
func (w *World) beforeMove(e arche.Entity) {
	w.Effort.Moves++
	w.beforeReshaping()
	w.leaveStandIn(e)
	w.guardPointers(e)
}

// Erase removes an object, if there is one.
func (w *World) Erase(h components.Handle) {
	w.batches.refuseIfParallel()
	e, found := w.Order().Find(h)
	if !found {
		return
	}
	w.Order().Delete(h)
	w.Journal.Note()
	if !w.loan.keep(e) {
		w.removeEntity(e)
	}
}

func (w *World) removeEntity(e arche.Entity) {
	w.beforeReshaping()
	w.guardPointers(e)
	w.arche.RemoveEntity(e)
}

// EraseRange removes the objects in a range.
func (w *World) EraseRange(r components.Range) {
	w.visit(r.First)
	for h, found := w.Order().Next(r.First); found && r.Contains(h); h, found = w.Order().Next(h) {
		w.Erase(h)
	}
}

// EraseAll removes every object.
func (w *World) EraseAll() {
	for h, found := w.Order().Last(); found; h, found = w.Order().Last() {
		w.Erase(h)
	}
}

// removalListener keeps the order true when users remove an entity through arche.
type removalListener struct{ w *World }

func (removalListener) Subscriptions() event.Subscription { return event.EntityRemoved }
func (removalListener) Components() *arche.Mask           { return nil }

func (l removalListener) Notify(_ *arche.World, removal arche.EntityEvent) {
	w := l.w
	w.guardPointers(removal.Entity)
	if !removal.Removed.Get(w.Rank.id) {
		return
	}
	h := *w.Handle.at(removal.Entity)
	if e, _ := w.Order().Find(h); e == removal.Entity {
		w.Order().Delete(h)
		w.Journal.Note()
	}
}

// Clone makes the object to a copy of the object from, if that exists.
func (w *World) Clone(from, to components.Handle) {
	w.visit(from)
	w.visit(to)
	original, found := w.Order().Find(from)
	if !found || from == to {
		return
	}
	w.Erase(to)
	ids := w.archetypeOf(original).ids
	if !w.hasRoomFor(to) {
		return
	}
	clone := w.newEntity(ids)
	w.copyComponents(clone, original, ids)
	if m := w.TileMap.at(clone); m != nil {
		m.Tiles = slices.Clone(m.Tiles) // a snapshot would part them in any case
	}
	w.name(clone, to)
}

func (w *World) copyComponents(to, from arche.Entity, ids []arche.ID) {
	for _, id := range ids {
		w.component(to, id).Set(w.component(from, id))
	}
}

// component returns an entity's component of a type that is known only at run time.
func (w *World) component(e arche.Entity, id arche.ID) reflect.Value {
	return reflect.NewAt(w.typeOf(id), w.arche.GetUnchecked(e, id)).Elem()
}

func (w *World) typeOf(id arche.ID) reflect.Type {
	info, _ := arche.ComponentInfo(&w.arche, id)
	return info.Type
}

// Swap exchanges the handles of two objects. If only one exists, it moves.
func (w *World) Swap(a, b components.Handle) {
	w.visit(a)
	w.visit(b)
	w.batches.refuseIfParallel()
	first, hasFirst := w.Order().Find(a)
	second, hasSecond := w.Order().Find(b)
	if !hasFirst && !hasSecond {
		return
	}
	for _, h := range [...]components.Handle{a, b} {
		w.Order().Delete(h)
		w.Journal.Touch(h)
	}
	if hasFirst {
		w.name(first, b)
	}
	if hasSecond && a != b {
		w.name(second, a)
	}
}
