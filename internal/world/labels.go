package world

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/shape"
	"example.com/maid/internal/world/label"
)

// An object gets a Surface along with its Text or Shape, and loses that only in the Text
// system. So a question can bring labels up to date without moving a row, to which the
// caller may hold a pointer.

// relabelling is what the world keeps while it gives texts and shapes their labels.
type relabelling struct {
	// asked has the objects that a question has dealt with. The Text system looks at them
	// again, since they may have failed, or been written to later through an old pointer.
	asked Log

	shapeSlots label.Index

	relabelled []components.Handle         // scratch
	freed      map[components.Surface]bool // likewise
}

func (c *Column) makesLabel() bool { return c.index == &c.w.Changes.Texts }

func (w *Core) wantsLabel(h components.Handle) bool {
	return w.text.Find(h) != nil || w.shape.Find(h) != nil
}

// addSurface gives a blank one to an object with a Text or a Shape, if it has none.
func (w *Core) addSurface(h components.Handle) {
	if w.surface.Find(h) == nil {
		*(*components.Surface)(w.surface.ensure(h)) = label.None
	}
}

// UpdateLabels makes each Text and Shape its object's picture now, for a question about
// where objects are. One that is at fault shows nothing, and is left for [Core.SettleLabels] to report.
func (w *Core) UpdateLabels() {
	for _, l := range w.queue.running {
		l.recordLabels()
	}
	if !w.Changes.Texts.Any() && (len(w.Labels.Slots) == 0 || !w.Changes.Surfaces.Any()) {
		return
	}
	changed := w.listRelabelled()
	_ = w.relabel(changed)
	w.asked.addEach(changed)
}

// SettleLabels is the work of the Text system. Beyond [Core.UpdateLabels], it adds and removes surfaces.
func (w *Core) SettleLabels() error {
	asked := &w.asked
	if w.Changes.Texts.addEach(asked.Handles()); asked.All() {
		w.Changes.Texts.AddAll()
	}
	asked.Clear()
	changed := w.listRelabelled()
	for _, h := range changed {
		if w.wantsLabel(h) {
			w.addSurface(h)
		}
	}
	err := w.relabel(changed)
	for _, h := range changed {
		if shown := (*components.Surface)(w.surface.Find(h)); shown != nil && *shown == label.None && !w.wantsLabel(h) {
			w.surface.Remove(h)
		}
	}
	w.Changes.Surfaces.Clear()
	if err != nil {
		asked.addEach(changed) // so that it fails until it is mended
	}
	return err
}

// listRelabelled returns the objects whose text, shape or picture may have changed, in handle order.
func (w *Core) listRelabelled() []components.Handle {
	texts, surfaces, list := &w.Changes.Texts, &w.Changes.Surfaces, &w.relabelled
	hasLabels := len(w.Labels.Slots) > 0 || texts.Any()
	*list = append((*list)[:0], texts.Handles()...)
	if hasLabels {
		*list = append(*list, surfaces.Handles()...)
	}
	if texts.All() || hasLabels && surfaces.All() {
		*list = slices.AppendSeq(*list, maps.Keys(w.Labels.Slots))
		for _, b := range w.Batches() {
			if w.text.at(b.first) != nil || w.shape.at(b.first) != nil {
				*list = append(*list, b.Handles()...)
			} else if texts.All() {
				*list = appendLeftBlank(*list, b)
			}
		}
	}
	slices.Sort(*list)
	return slices.Compact(*list)
}

// appendLeftBlank appends the objects whose text or shape went before it had a label.
func appendLeftBlank(handles []components.Handle, b Batch) []components.Handle {
	for i, shown := range read[components.Surface](b.w.surface, b) {
		if shown.Slot == label.None.Slot {
			handles = append(handles, b.Handles()[i])
		}
	}
	return handles
}

// relabel returns the first failure.
func (w *Core) relabel(changed []components.Handle) (err error) {
	w.forgetLabels(changed)
	for _, h := range changed {
		shown := (*components.Surface)(w.surface.Find(h))
		if shown == nil || !w.wantsLabel(h) {
			continue
		}
		own, failure := w.labelFor(h)
		if err = cmp.Or(err, failure); own != *shown {
			*(*components.Surface)(w.surface.Edit(h)) = own
		}
	}
	w.Changes.Texts.Clear()
	w.Changes.Surfaces.Clear()
	return err
}

// forgetLabels drops those of the texts and shapes that have gone, and takes those pictures
// from their objects, under whatever handles these have now.
func (w *Core) forgetLabels(changed []components.Handle) {
	if w.freed == nil {
		w.freed = map[components.Surface]bool{}
	}
	freed := w.freed
	clear(freed)
	for _, h := range changed {
		if _, own, known := w.Labels.Of(h); known {
			if freed[own] = true; !w.wantsLabel(h) {
				w.Labels.Remove(h)
				w.Changes.Relabelled = true
			}
		}
	}
	for _, h := range changed {
		if shown := (*components.Surface)(w.surface.Find(h)); shown != nil && !w.wantsLabel(h) && freed[*shown] {
			*(*components.Surface)(w.surface.Edit(h)) = label.None
		}
	}
}

// labelFor returns the surface that shows an object's text or shape, which it lays out if that has changed.
func (w *Core) labelFor(h components.Handle) (components.Surface, error) {
	old, own, known := w.Labels.Of(h)
	if t := (*components.Text)(w.text.Find(h)); t != nil {
		if known && !old.IsShape() && old.Text == *t {
			return own, nil
		}
		return w.labelText(h, *t)
	}
	s := (*components.Shape)(w.shape.Find(h))
	if known && old.IsShape() && old.Shape == *s {
		return own, nil
	}
	if err := shape.Check(s); err != nil {
		return label.None, fmt.Errorf("the shape of object %d: %w", h, err)
	}
	w.Changes.Relabelled = true
	return w.Labels.SetShape(h, s, &w.shapeSlots), nil
}

func (w *Core) labelText(h components.Handle, t components.Text) (components.Surface, error) {
	laidOut, err := w.LayOut(t)
	if err != nil {
		return label.None, fmt.Errorf("the text of object %d: %w", h, err)
	}
	for c := range laidOut.Missing {
		if w.Labels.IsNewlyLacking(c.Char()) {
			w.Host.Warn(w.Host.Typesetter().Lacks(c.Char(), c.Face))
		}
	}
	w.Changes.Relabelled = true
	w.surface.wrote(h) // its picture changes, even if its size does not
	return w.Labels.SetText(h, t, laidOut.Size()), nil
}
