package ecs

import (
	"fmt"
	"reflect"

	"example.com/maid/components"
)

// Spawn makes an object from some components, and returns its handle. Pass the values themselves,
// and not pointers to them. The object is in front of the others in its layer. A layer reuses no
// handle until it has given out all 8,388,608.
//
// Go allocates memory for most values that are passed as any. If you spawn in every frame, make one
// []any of the values and reuse it, and then Set those that differ.
func (w *World) Spawn(layer components.Layer, values ...any) components.Handle {
	for _, value := range values {
		if t := reflect.TypeOf(value); t == nil || t.Kind() == reflect.Pointer || t == reflect.TypeOf(values) {
			panic(fmt.Sprintf("ecs: Spawn takes the value of each component, and not %T", value))
		}
	}
	h, found := w.core.NextHandle(layer)
	if found {
		w.core.Spawn(h, values)
	}
	return h
}

// Restack moves an object to the front of a layer, which may be its own, and returns its new
// handle. The object keeps its children. To reorder a layer without changing handles, use
// [components.Depth].
func (w *World) Restack(h components.Handle, layer components.Layer) components.Handle {
	to, found := w.core.NextHandle(layer)
	if !found {
		return h
	}
	w.Swap(h, to)
	return to
}
