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
	// These would each be allocated anew if they were local.
	filter arche.MaskFilter
	query  arche.Query
}

// guardPointers must precede an entity's leaving its archetype. Two values then
// move: its own, and that of the last row, which fills the gap.
func (w *Core) guardPointers(leaving arche.Entity) {
	if !w.shared && !w.hasAny(leaving, &w.withPointers) {
		return
	}
	columns := w.archetypeOf(leaving).columns
	g, mask := &w.pointers, w.arche.Mask(leaving)
	g.filter = mask.Exclusive()
	g.query = w.arche.Query(&g.filter)
	last := g.query.EntityAt(g.query.Count() - 1)
	g.query.Close()
	for _, c := range columns {
		if c.pointers {
			c.assign(c.leaving, c.at(leaving))
			c.assign(c.filling, c.at(last))
		}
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
