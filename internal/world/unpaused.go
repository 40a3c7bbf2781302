package world

import (
	"slices"
	"unsafe"

	"example.com/maid/components"
)

// BeginTick moves the clock to the tick that is about to run.
//
// Every channel is sampled at the time since its start. So the starts of unpaused
// channels move by what the clock gains or loses, and nothing else need know of them.
func (w *Core) BeginTick() {
	w.Host.Begun = true
	gained := w.Clock.Begin()
	if gained == 0 {
		return
	}
	w.ReleaseRows()
	tag := ColumnOf[components.Unpaused](w)
	for _, b := range w.Batches() {
		if tag.at(b.first) == nil {
			continue
		}
		w.moveStarts(b, gained)
		for _, h := range b.Handles() {
			w.moveStartsBelow(h, tag, gained, components.MaxAncestors)
		}
	}
}

// HasUnpaused reports whether any object has that tag.
func (w *Core) HasUnpaused() bool {
	tag := ColumnOf[components.Unpaused](w)
	return slices.ContainsFunc(w.Batches(), func(b Batch) bool { return tag.at(b.first) != nil })
}

// moveStartsBelow leaves out the children that have the tag themselves, since they have their own turn.
func (w *Core) moveStartsBelow(parent components.Handle, tag *Column, by components.Millis, generations int) {
	for child := range w.Children(parent) {
		if b, _ := w.BatchOf(child); generations > 0 && tag.at(b.first) == nil {
			w.moveStarts(b, by)
			w.moveStartsBelow(child, tag, by, generations-1)
		}
	}
}

func (w *Core) moveStarts(b Batch, by components.Millis) {
	for i := range w.Stage.Transitions {
		if t := &w.Stage.Transitions[i]; t.IsGos() && t.Start.Set && slices.Contains(b.Handles(), t.Key) {
			t.Start.At += by
		}
	}
	if b.HasOneShot() {
		moveEach(b, by, func(c *components.Anim) *components.Start { return &c.Start })
	}
	if b.HasLoop() {
		moveEach(b, by, func(c *components.LoopColor) *components.Start { return &c.Start })
		moveEach(b, by, func(c *components.LoopScale) *components.Start { return &c.Start })
		moveEach(b, by, func(c *components.LoopRotate) *components.Start { return &c.Start })
		moveEach(b, by, func(c *components.LoopTranslate) *components.Start { return &c.Start })
		moveEach(b, by, func(c *components.LoopCells) *components.Start { return &c.Start })
	}
}

func moveEach[T any](b Batch, by components.Millis, startOf func(*T) *components.Start) {
	first, count := ColumnOf[T](b.w).Write(b)
	clocks := unsafe.Slice((*T)(first), count)
	for i := range clocks {
		if start := startOf(&clocks[i]); start.Set {
			start.At += by
		}
	}
}
