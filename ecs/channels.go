package ecs

import (
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Start is Set for a one-shot channel, but the object's other channels run on
// undisturbed. If one of this type runs, the new one goes on from where that has
// come to. For any other component it is the same as Set.
func (c Column[T]) Start(h components.Handle, channel T) {
	*(*T)(c.deferred.queue(c.column, h, start)) = channel // since it may add a stored value
	c.deferred.applyIfIdle()
}

// Ended yields the objects whose one-shot channel of this type came to its end
// when Animate last ran. So a system hears of each once, in the tick after the
// frame that showed its target. The loop may change the world.
func (c Column[T]) Ended() iter.Seq[components.Handle] { return c.deferred.ended(c.column) }

func (d *deferred) ended(column *world.Untyped) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { column.EachEnded(d.without(yield)) }
}
