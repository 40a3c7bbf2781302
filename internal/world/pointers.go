package world

import (
	"reflect"

	arche "github.com/mlange-42/arche/ecs"
)

// pointerGuard lets components hold strings, slices and pointers.
//
// arche moves components as bytes, of which the garbage collector hears nothing.
// It may look at a pointer's new row before the move and at its old row after,
// and free what is still in use. So the values that are about to move are first
// assigned to ordinary variables, which the collector does follow.
type pointerGuard struct {
	studied, guarded arche.Mask
	columns          []guardedColumn

	// These would each be allocated anew if they were local.
	filter arche.MaskFilter
	query  arche.Query
}

// guardedColumn holds the two values that move when an entity leaves its
// archetype: its own, and that of the last row, which fills the gap.
type guardedColumn struct {
	id            arche.ID
	leaving, last reflect.Value
}

// guardPointers must precede an entity's leaving its archetype.
func (w *World) guardPointers(leaving arche.Entity) {
	g, mask := &w.pointers, w.arche.Mask(leaving)
	if !g.studied.Contains(&mask) {
		w.studyComponents(leaving)
	}
	if !mask.ContainsAny(&g.guarded) {
		return
	}
	g.filter = mask.Exclusive()
	g.query = w.arche.Query(&g.filter)
	last := g.query.EntityAt(g.query.Count() - 1)
	g.query.Close()

	for _, c := range g.columns {
		if mask.Get(c.id) {
			c.leaving.Set(w.component(leaving, c.id))
			c.last.Set(w.component(last, c.id))
		}
	}
}

func (w *World) studyComponents(e arche.Entity) {
	g := &w.pointers
	for _, id := range w.arche.Ids(e) {
		if t := w.typeOf(id); !g.studied.Get(id) && holdsPointers(t) {
			g.guarded.Set(id, true)
			g.columns = append(g.columns, guardedColumn{id, reflect.New(t).Elem(), reflect.New(t).Elem()})
		}
		g.studied.Set(id, true)
	}
}

func holdsPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if holdsPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128 // the kinds up to it are the numbers
}
