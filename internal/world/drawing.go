package world

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

var errNoPainter = errors.New("the world has no systems that draw: use an engine, or call systems.NewSchedule")

// DrawInto checks its operands, and has the painter draw.
func (w *Core) DrawInto(slot components.Slot, objects components.Range, view stage.View) error {
	shown := w.Config.Size
	if view.Area != (components.Rect{}) {
		shown = image.Pt(int(view.Area.W), int(view.Area.H))
	}
	view.Size = cmp.Or(view.Size, shown)
	err := cmp.Or(surface.CheckSlot(slot), surface.CheckSize(view.Size))
	switch {
	case shown.X <= 0 || shown.Y <= 0:
		err = fmt.Errorf("an area of %dx%d is empty", shown.X, shown.Y)
	case w.InParallel() || w.queue.active():
		err = errInLoop
	case w.Host.Painter == nil:
		err = errNoPainter
	case err == nil:
		err = w.Host.Painter.DrawInto(slot, objects, view)
	}
	if err != nil {
		return fmt.Errorf("drawing into slot %d: %w", slot, err)
	}
	return nil
}

// Hidden is the resource that lists the handles that are kept off the canvas.
type Hidden struct {
	// Edges ascend. The handles from each even one up to the next are hidden.
	Edges []int64 `stored:"edges"`
}

// StoredName names it in a snapshot.
func (*Hidden) StoredName() string { return "hidden" }

// Check refuses edges that no calls could have led to.
func (h *Hidden) Check() error {
	last := AllHandles.First - 1
	for _, edge := range h.Edges {
		if edge <= last || edge > AllHandles.End || len(h.Edges)%2 != 0 {
			return errors.New("the hidden ranges are out of order")
		}
		last = edge
	}
	return nil
}

// Contains reports whether a handle is hidden.
func (h *Hidden) Contains(handle components.Handle) bool {
	passed, _ := slices.BinarySearch(h.Edges, int64(handle)+1)
	return passed%2 != 0
}

func (h *Hidden) covers(s Span) bool {
	passed, _ := slices.BinarySearch(h.Edges, s.First+1)
	return passed%2 != 0 && h.Edges[passed] >= s.End
}

// Followed returns the object with the Focus that counts: the highest that is not hidden, or else the highest.
func (w *Core) Followed() (h components.Handle, found bool) {
	if h, found = w.Focused.Last(); found && w.Hidden.Contains(h) {
		for other := range w.Focused.In(AllHandles) {
			if !w.Hidden.Contains(other) {
				h = other
			}
		}
	}
	return h, found
}

// AppendSpans appends the hidden ones.
func (h *Hidden) AppendSpans(spans []Span) []Span {
	for i := 0; i < len(h.Edges); i += 2 {
		spans = append(spans, Span{h.Edges[i], h.Edges[i+1]})
	}
	return spans
}

// SetHidden hides or shows the handles of a span.
func (w *Core) SetHidden(span Span, hidden bool) {
	w.batches.refuseIfParallel()
	if span.End = min(span.End, AllHandles.End); span.Empty() {
		return
	}
	edges := w.Hidden.Edges
	from, _ := slices.BinarySearch(edges, span.First)
	to, _ := slices.BinarySearch(edges, span.End+1)
	own := make([]int64, 0, 2)
	if hiddenBefore := from%2 != 0; hiddenBefore != hidden {
		own = append(own, span.First)
	}
	if hiddenAfter := to%2 != 0; hiddenAfter != hidden {
		own = append(own, span.End)
	}
	if !slices.Equal(edges[from:to], own) {
		w.Hidden.Edges = slices.Replace(edges, from, to, own...)
		w.Stage.Note(stage.ChangedEverywhere)
		w.Changes.noteUnlisted() // the camera may follow another object
	}
}
