package ecs

import (
	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// MaxBatch is the most objects in a [Batch].
const MaxBatch = world.MaxBatch

// Batch is some objects that have the same components and lie side by side in
// memory. Equal runs give the objects in the same order, whatever the workers.
//
// Using a batch whose objects have since left their places panics.
type Batch world.Batch

func (b Batch) checked() world.Batch { return world.Batch(b).Checked() }

// Handles returns the handle of each object, in the order of [Column.Read].
func (b Batch) Handles() []components.Handle { return b.checked().Handles() }

// BatchOf returns the batch that holds just one object.
func (w *World) BatchOf(h components.Handle) (Batch, bool) {
	b, found := w.core.BatchOf(h)
	return Batch(b), found
}

// Batches returns all objects, in batches. The slice is the world's own.
//
// A loop over them may use the whole world, and its changes show at once.
// Until the system ends or batches are next asked for, each batch goes on
// listing the objects that it had. Do an object's writes through slices before
// you add or remove its components, and take slices anew after making objects.
func (w *World) Batches() []Batch {
	w.batches = w.batches[:0]
	for _, b := range w.core.HoldRows() {
		w.batches = append(w.batches, Batch(b.Held()))
	}
	return w.batches
}

// Parallel calls visit for each batch, on all workers at once. visit may use
// [Column.Read], [Column.Write] and [Each] on its batch, and nothing else that
// touches objects: outside Each, adding or removing an object or a component
// panics. A panic in visit reaches the caller of Parallel.
func (w *World) Parallel(visit func(Batch)) {
	if !w.core.InParallel() { // or else the call below panics
		w.visit = visit
	}
	w.core.Parallel(w.visitBatch)
}
