package ecs

import (
	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// MaxBatch is the most objects in a [Batch].
const MaxBatch = world.MaxBatch

// Batch is a group of objects that have the same components, and lie side by side in memory. Equal
// runs give the objects in the same order, on any number of workers.
//
// Do not keep a batch. Using one after its objects have moved in memory panics.
type Batch world.Batch

func (b Batch) checked() world.Batch { return world.Batch(b).Checked() }

// Handles returns the handle of each object, in the order of [Column.Read].
func (b Batch) Handles() []components.Handle { return b.checked().Handles() }

// BatchOf returns the batch that holds just one object.
func (w *World) BatchOf(h components.Handle) (Batch, bool) {
	b, found := w.core.BatchOf(h)
	return Batch(b), found
}

// Batches returns all objects, in batches. Do not change or keep the slice.
//
// A loop over the batches may use the whole world, and its changes take effect at once. Each batch
// still lists the objects that it began with, until the system returns or calls Batches again.
//
// Write to an object's slices before you add or remove its components. After you make an object,
// call Read or Write again for fresh slices.
func (w *World) Batches() []Batch {
	w.batches = w.batches[:0]
	for _, b := range w.core.HoldRows() {
		w.batches = append(w.batches, Batch(b.Held()))
	}
	return w.batches
}

// Parallel calls visit for each batch, on all workers at once. visit may call [Column.Read],
// [Column.Write] and [Each] with its batch, and must not touch objects in any other way.
//
// Adding or removing an object or a component panics, except as [Each] allows. A panic in visit
// reaches the caller of Parallel.
func (w *World) Parallel(visit func(Batch)) {
	if !w.core.InParallel() { // or else the call below panics
		w.visit = visit
	}
	w.core.Parallel(w.visitBatch)
}
