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
type Batch struct {
	batch    world.Batch
	deferred *deferred
}

// Handles returns the handle of each object, in the order of [Column.Read].
func (b Batch) Handles() []components.Handle { return b.batch.Checked().Handles() }

// BatchOf returns the batch that holds just one object.
func (w *World) BatchOf(h components.Handle) (Batch, bool) {
	w.world.NoteLending()
	b, found := w.world.BatchOf(h)
	return Batch{b, &w.deferred}, found
}

// Batches returns all objects, in batches. The slice is the world's own.
//
// A loop over them may make and erase objects, and add and remove components.
// Until the system ends or batches are next asked for, each batch goes on
// listing the objects that it had. Do an object's writes through slices before
// you add or remove its components, and take slices anew after making objects.
func (w *World) Batches() []Batch {
	w.batches = w.batches[:0]
	for _, b := range w.lend() {
		w.batches = append(w.batches, Batch{b, &w.deferred})
	}
	return w.batches
}

func (w *World) lend() []world.Batch {
	if w.deferred.active() { // so rows stay in place already, and a loan might move them
		w.world.NoteLending()
		return w.world.Batches()
	}
	return w.world.Lend()
}

// Parallel calls visit for each batch, on all workers at once. visit may use
// [Column.Read], [Column.Write] and [Each] on its batch, and nothing else that
// touches objects: outside Each, adding or removing an object or a component
// panics. A panic in visit reaches the caller of Parallel.
func (w *World) Parallel(visit func(Batch)) {
	w.world.NoteLending()
	w.visit = visit
	earlier := len(w.deferred.changes)
	w.world.Parallel(w.visitBatch)
	w.deferred.afterParallel(earlier)
}
