package ecs

import (
	"fmt"
	"reflect"

	"example.com/maid/components"
)

// Spawn makes an object of some components, which are values of any types, and
// returns its handle. The object is in front of those that its layer already has.
// No handle is given out twice until a layer has given out all of its own.
//
// Go allocates most values that are passed as any. For objects that are spawned
// in every frame, keep the values in a slice, and Set those that differ.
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

// Restack gives an object the highest handle of a layer, be that its own or another, and
// returns it. Its children stay its own. To reorder a layer and keep the handles, use
// [components.Depth].
func (w *World) Restack(h components.Handle, layer components.Layer) components.Handle {
	to, found := w.core.NextHandle(layer)
	if !found {
		return h
	}
	w.Swap(h, to)
	return to
}
