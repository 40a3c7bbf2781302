package systems

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

// Text paints each Text component that has changed, and makes the result its object's
// picture. The pictures share pages, which lie in slots that scripts cannot name.
type Text struct {
	world *ecs.World
	core  *world.Core
	texts *paintedTexts

	handles []components.Handle         // scratch
	freed   map[components.Surface]bool // likewise
}

func (t *Text) attach(w *ecs.World) {
	if t.world != w {
		*t = Text{world: w, core: world.Behind(w), texts: ecs.Resource[paintedTexts](w)}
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
		if l, known := t.texts.Labels[h]; !has || known && l.Text == text && l.Surface == shown {
			continue
		}
		if err := t.paint(h, text); err != nil {
			return fmt.Errorf("the text of object %d: %w", h, err)
		}
	}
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
		t.handles = slices.AppendSeq(t.handles, maps.Keys(t.texts.Labels))
		for _, b := range t.core.Batches() {
			if t.world.Text.Read(ecs.Batch(b)) != nil {
				t.handles = append(t.handles, b.Handles()...)
			}
		}
	}
	slices.Sort(t.handles)
	return slices.Compact(t.handles)
}

// forgetRemoved frees the cells of the texts that have gone, and takes those pictures
// from their objects, under whatever handles these have now.
func (t *Text) forgetRemoved(changed []components.Handle) {
	w := t.world
	clear(t.freed)
	for _, h := range changed {
		if l, known := t.texts.Labels[h]; known {
			if t.freed[l.Surface] = true; !w.Text.Has(h) {
				t.texts.forget(h)
			}
		}
	}
	for _, h := range t.core.Changes.Texts.Handles() { // a clone has its original's picture, and no label
		if shown, _ := w.Surface.Get(h); shown.Slot >= slotOf(0) {
			t.freed[shown] = true
		}
	}
	for _, h := range changed {
		if shown, visible := w.Surface.Get(h); visible && t.freed[shown] && !w.Text.Has(h) {
			w.Surface.Remove(h)
		}
	}
}

func (t *Text) paint(h components.Handle, text components.Text) error {
	host, surfaces := &t.core.Host, t.core.Surfaces
	laidOut, err := host.Typesetter().LayOut(text, t.core.ReadFile)
	if err != nil {
		return err
	}
	for c := range laidOut.Missing {
		if t.texts.isNewlyLacking(c.Char()) {
			host.Warn(host.Typesetter().Lacks(c.Char(), c.Face))
		}
	}
	t.texts.forget(h)
	size := laidOut.Size()
	at, err := t.texts.take(surfaces, size.Add(image.Pt(2*margin, 2*margin)))
	if err != nil {
		return err
	}
	cell := t.texts.Pages[at.Page].cell(at.Cell)
	corner := cell.Min.Add(image.Pt(margin, margin))
	shown := components.Surface{
		Slot:   slotOf(at.Page),
		Source: components.Rect{X: int32(corner.X), Y: int32(corner.Y), W: int32(size.X), H: int32(size.Y)},
		Blank:  size.X == 0,
	}
	t.texts.remember(h, label{Text: text, Surface: shown, At: at})
	t.world.Surface.Set(h, shown)
	return surfaces.Paint(shown.Slot, func(page *image.NRGBA) {
		laidOut.Paint(page.SubImage(cell).(*image.NRGBA), corner)
	})
}
