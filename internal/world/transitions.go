package world

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// StartTransition queues one for Go code, with a slot and an object that shows that.
func (w *Core) StartTransition(layer components.Layer, t stage.Transition) (components.Handle, error) {
	own := SpanOf(layer.Range())
	if !own.Within(SpanOf(t.Old)).Empty() || !own.Within(SpanOf(t.New)).Empty() {
		return 0, fmt.Errorf("layer %d cannot show a transition that it takes part in", layer)
	}
	t.Slot = stage.FirstGoSlot
	for slices.ContainsFunc(w.Stage.Transitions, func(other stage.Transition) bool { return other.Slot == t.Slot }) {
		t.Slot++
	}
	if !t.IsGos() {
		return 0, fmt.Errorf("there are %d transitions already, which is the limit", stage.GoSlots)
	}
	oldSlot, newSlot := t.Scratch()
	for _, slot := range [...]components.Slot{oldSlot, newSlot, t.Slot} {
		if err := w.Surfaces.Create(slot, w.Config.Size.X, w.Config.Size.Y, surface.AlphaTarget); err != nil {
			return 0, fmt.Errorf("starting a transition: %w", err)
		}
	}
	var found bool
	if t.Key, found = w.NextHandle(layer); !found {
		return 0, w.Err()
	}
	if w.Hidden.covers(SpanOf(t.New)) {
		w.SetHidden(SpanOf(t.New), false)
	}
	whole := components.Rect{W: int32(w.Config.Size.X), H: int32(w.Config.Size.Y)}
	w.Spawn(t.Key, []any{components.Surface{Slot: t.Slot, Source: whole}, components.Fixed{}})
	return t.Key, cmp.Or(w.Err(), w.Stage.Queue(t))
}

// EndTransitions drops those that have had their last frame, and those of Go code that have lost their objects.
func (w *Core) EndTransitions() {
	s := w.Stage
	var ended stage.Transition
	s.Transitions = slices.DeleteFunc(s.Transitions, func(t stage.Transition) bool {
		if !t.IsGos() || !t.Over && w.Has(t.Key) {
			return t.Over
		}
		w.Erase(t.Key)
		w.Surfaces.Release(t.Slot)
		for _, old := range SpanOf(t.Old).Without(SpanOf(t.New)) {
			w.SetHidden(old, true)
		}
		ended = t
		return true
	})
	if ended.IsGos() && !slices.ContainsFunc(s.Transitions, func(t stage.Transition) bool { return t.IsGos() }) {
		oldSlot, newSlot := ended.Scratch()
		w.Surfaces.Release(oldSlot)
		w.Surfaces.Release(newSlot)
	}
}

// ShowsTransition reports whether an object is the one that StartTransition has spawned.
func (w *Core) ShowsTransition(h components.Handle) bool {
	return slices.ContainsFunc(w.Stage.Transitions, func(t stage.Transition) bool { return t.IsGos() && t.Key == h })
}

// swapTransitions keeps each of Go's with its object.
func (w *Core) swapTransitions(a, b components.Handle) {
	all := w.Stage.Transitions
	for i := range all {
		if t := &all[i]; t.IsGos() && (t.Key == a || t.Key == b) {
			t.Key = a + b - t.Key
		}
	}
	slices.SortStableFunc(all, func(x, y stage.Transition) int { return cmp.Compare(x.Key, y.Key) })
}
