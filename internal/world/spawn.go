package world

import (
	"fmt"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

// Spawned is the resource that counts the handles which each layer has given out.
type Spawned struct {
	Counts map[components.Layer]uint32 `stored:"counts"`
}

// StoredName names it in a snapshot.
func (*Spawned) StoredName() string { return "spawned" }

// NextHandle returns a free handle in a layer. Handles ascend, so that a new
// object is in front and an old handle names nothing, until the layer starts over.
func (w *World) NextHandle(layer components.Layer) (components.Handle, bool) {
	w.batches.refuseIfParallel()
	spawned, handles := w.spawned, layer.Range()
	if spawned.Counts == nil {
		spawned.Counts = map[components.Layer]uint32{}
	}
	for range handles.Count {
		h := handles.First + components.Handle(spawned.Counts[layer]%uint32(handles.Count))
		spawned.Counts[layer]++
		if !w.Has(h) {
			return h, true
		}
	}
	if w.err == nil {
		w.err = FullError(fmt.Sprintf("layer %d is full, with %d objects", layer, handles.Count))
	}
	return 0, false
}

// FullError says that there is no room for another object.
type FullError string

func (e FullError) Error() string { return string(e) }

// Spawn makes an object with some components, under a handle that is free. Of
// two values of one type, the later counts.
func (w *World) Spawn(h components.Handle, values []any) {
	var room [16]arche.ID
	ids := room[:0]
	add := func(id arche.ID) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for _, value := range values {
		id := arche.TypeID(&w.arche, reflect.TypeOf(value))
		add(id)
		if w.oneShots.Get(id) {
			add(w.Anim.id)
		}
	}
	e, ok := w.newObject(h, ids...)
	if !ok {
		return
	}
	for _, value := range values {
		if id := arche.TypeID(&w.arche, reflect.TypeOf(value)); id != w.Handle.id {
			w.component(e, id).Set(reflect.ValueOf(value))
		}
	}
}

// IsBare reports whether an object has only the components that all have.
func (w *World) IsBare(h components.Handle) bool {
	e, found := w.Order().Find(h)
	if !found {
		return false
	}
	has := w.arche.Mask(e)
	return has.TotalBitsSet() == len(w.basics)
}
