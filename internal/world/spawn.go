package world

import (
	"fmt"
	"reflect"

	"example.com/maid/components"
)

// Spawned is the resource that counts the handles which each layer has given out.
type Spawned struct {
	Counts map[components.Layer]uint32 `stored:"counts"`
}

// StoredName names it in a snapshot.
func (*Spawned) StoredName() string { return "spawned" }

// FullError says that there is no room for another object.
type FullError string

func (e FullError) Error() string { return string(e) }

// NextHandle returns a free handle in a layer. Handles ascend, so that a new
// object is in front and an old handle names nothing, until the layer starts over.
func (w *Core) NextHandle(layer components.Layer) (components.Handle, bool) {
	w.batches.refuseIfParallel()
	spawned, handles := w.spawned, layer.Range()
	if spawned.Counts == nil {
		spawned.Counts = map[components.Layer]uint32{}
	}
	for range handles.Count {
		h := handles.First + components.Handle(spawned.Counts[layer]%uint32(handles.Count))
		spawned.Counts[layer]++
		if !w.exists(h) {
			return h, true
		}
	}
	w.fail(FullError(fmt.Sprintf("layer %d is full, with %d objects", layer, handles.Count)))
	return 0, false
}

// WasSpawned reports whether NextHandle has come past a handle.
func (w *Core) WasSpawned(h components.Handle) bool {
	layer, inLayer := LayerOf(h)
	return inLayer && uint32(h-layer.Range().First) < w.spawned.Counts[layer]
}

// isGone reports whether a handle was spawned and has lost its object. Nothing makes another there.
func (w *Core) isGone(h components.Handle) bool { return w.WasSpawned(h) && !w.exists(h) }

// EraseUnspawned is [Core.EraseSpan] for a script, which leaves Go's objects alone.
func (w *Core) EraseUnspawned(span Span) {
	if len(w.spawned.Counts) == 0 {
		w.EraseSpan(span)
		return
	}
	for h := range w.Handles(span) {
		if !w.WasSpawned(h) {
			w.Erase(h)
		}
	}
}

// Spawn makes an object with some components, under a handle that is free. Of
// two values of one type, the later counts.
func (w *Core) Spawn(h components.Handle, values []any) {
	q := &w.queue
	if !q.active() {
		w.spawn(h, values)
		return
	}
	first := len(q.values)
	q.values = append(q.values, values...)
	w.enqueue(change{verb: spawn, handle: h, first: first, end: len(q.values)})
}

func (w *Core) spawn(h components.Handle, values []any) {
	if w.exists(h) {
		w.Erase(h) // a change that was ahead in the queue has made it
	}
	if !w.beginDraft(h) {
		return
	}
	for _, value := range values {
		c := w.Column(reflect.TypeOf(value))
		if c.refused {
			c.refuse()
		}
		if c.refused || c == w.handle {
			continue
		}
		c.value(c.inDraft()).Set(reflect.ValueOf(value))
		c.wrote(h)
		if w.oneShots.Get(c.id) {
			w.anim.inDraft()
		}
		if c.makesLabel() {
			w.addSurface(h)
		}
	}
	w.finishDraft()
}
