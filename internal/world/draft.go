package world

import (
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/zorder"
)

// draft is the newest object, until the world is asked about anything else. Only
// then does it become an entity, with all the components that it has by then,
// which spares arche moving it to another archetype for each.
type draft struct {
	open   bool
	handle components.Handle
	ids    []arche.ID
	parts  []*Untyped // the column of each id
}

func (d *draft) is(h components.Handle) bool { return d.open && d.handle == h }

// inDraft gives the draft the component, and returns that.
func (c *Untyped) inDraft() unsafe.Pointer {
	d := &c.w.draft
	if !c.drafted {
		c.drafted = true
		d.ids, d.parts = append(d.ids, c.id), append(d.parts, c)
	}
	return c.draft
}

// beginDraft fails only past the limit on objects.
func (w *World) beginDraft(h components.Handle) bool {
	w.batches.refuseIfParallel()
	if !w.hasRoomFor(h) {
		return false
	}
	w.draft.open, w.draft.handle = true, h
	*(*components.Handle)(w.Handle.untyped.inDraft()) = h
	w.Rank.untyped.inDraft()
	w.Origin.untyped.inDraft()
	w.Transform.untyped.inDraft()
	return true
}

func (w *World) finishDraft() {
	if w.draft.open {
		w.makeDraft()
	}
}

func (w *World) makeDraft() {
	d := &w.draft
	d.open = false
	e := w.newEntity(d.ids)
	for _, c := range d.parts {
		c.assign(c.at(e), c.draft)
		c.assign(c.draft, c.zero)
		c.drafted = false
	}
	d.ids, d.parts = d.ids[:0], d.parts[:0]
	w.order.Put(d.handle, e)
}

// Order returns the index of all objects.
func (w *World) Order() *zorder.Index {
	w.finishDraft()
	return &w.order
}
