package systems

import (
	"fmt"
	"maps"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/label"
)

// Text lays out each Text component that has changed, and makes the result its object's
// picture, in a slot that scripts cannot name. What is seen of it is painted when it is drawn.
type Text struct {
	world *ecs.World
	core  *world.Core
	texts *label.State

	handles []components.Handle         // scratch
	freed   map[components.Surface]bool // likewise
}

func (t *Text) attach(w *ecs.World) {
	if t.world != w {
		*t = Text{world: w, core: world.Behind(w), texts: world.Behind(w).Labels}
		t.freed = map[components.Surface]bool{}
	}
}

// Update implements [ecs.System].
func (t *Text) Update(w *ecs.World) error {
	t.attach(w)
	t.core.BetweenSystems()
	changed := t.listChanged()
	t.forgetRemoved(changed)
	for _, h := range changed {
		text, has := w.Text.Get(h)
		shown, _ := w.Surface.Get(h)
		if l, own, known := t.texts.Of(h); !has || known && l.Text == text && own == shown {
			continue
		}
		if err := t.layOut(h, text); err != nil {
			return fmt.Errorf("the text of object %d: %w", h, err)
		}
	}
	t.releaseStoredPages()
	t.core.Changes.Texts.Clear()
	t.core.Changes.Surfaces.Clear()
	return nil
}

// listChanged returns the objects whose text or picture may have changed, in handle order.
func (t *Text) listChanged() []components.Handle {
	texts, surfaces := &t.core.Changes.Texts, &t.core.Changes.Surfaces
	hasLabels := len(t.texts.Labels) > 0
	t.handles = append(t.handles[:0], texts.Handles()...)
	if hasLabels {
		t.handles = append(t.handles, surfaces.Handles()...)
	}
	if texts.All() || hasLabels && surfaces.All() {
		t.handles = slices.AppendSeq(t.handles, maps.Keys(t.texts.Slots))
		for _, b := range t.core.Batches() {
			if t.world.Text.Read(ecs.Batch(b)) != nil {
				t.handles = append(t.handles, b.Handles()...)
			}
		}
	}
	slices.Sort(t.handles)
	return slices.Compact(t.handles)
}

// forgetRemoved drops the labels of the texts that have gone, and takes those pictures
// from their objects, under whatever handles these have now.
func (t *Text) forgetRemoved(changed []components.Handle) {
	w := t.world
	clear(t.freed)
	for _, h := range changed {
		if _, own, known := t.texts.Of(h); known {
			if t.freed[own] = true; !w.Text.Has(h) {
				t.texts.Remove(h)
				t.core.Changes.Relabelled = true
			}
		}
	}
	for _, h := range t.core.Changes.Texts.Handles() { // a clone has its original's picture, and no label
		if shown, _ := w.Surface.Get(h); shown.Slot >= label.FirstSlot {
			t.freed[shown] = true
		}
	}
	for _, h := range changed {
		if shown, visible := w.Surface.Get(h); visible && t.freed[shown] && !w.Text.Has(h) {
			w.Surface.Remove(h)
		}
	}
}

func (t *Text) layOut(h components.Handle, text components.Text) error {
	laidOut, err := t.core.LayOut(text)
	if err != nil {
		return err
	}
	for c := range laidOut.Missing {
		if host := &t.core.Host; t.texts.IsNewlyLacking(c.Char()) {
			host.Warn(host.Typesetter().Lacks(c.Char(), c.Face))
		}
	}
	l := label.Label{Text: text, Size: laidOut.Size()}
	t.world.Surface.Set(h, l.Surface(t.texts.Set(h, l)))
	t.core.Changes.Relabelled = true
	return nil
}

// releaseStoredPages drops those of a snapshot of version 1, whose texts have labels by now.
func (t *Text) releaseStoredPages() {
	surfaces := t.core.Surfaces
	for slot := components.Slot(components.Slots); slot < raster.FirstStorySlot && surfaces.Size(slot).X > 0; slot++ {
		surfaces.Release(slot)
	}
}
