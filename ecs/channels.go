package ecs

import (
	"iter"

	"example.com/maid/components"
)

// Start is Set for a one-shot channel, but the object's other channels run on
// undisturbed. If one of this type runs, the new one goes on from where that has
// come to. For any other component it is the same as Set.
func (c Column[T]) Start(h components.Handle, channel T) {
	if !c.defers(h, start, channel) {
		c.column.Start(h, channel)
	}
}

// Ended yields the objects whose one-shot channel of this type came to its end
// when Animate last ran. So a system hears of each once, in the tick after the
// frame that showed its target. The loop may change the world.
func (c Column[T]) Ended() iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { c.column.EachEnded(c.deferred.without(yield)) }
}
