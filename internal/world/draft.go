package world

import (
	"fmt"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/world/zorder"
)

// draft is the newest object, until the world is asked about anything else. Only
// then does it become an entity, with all the components that it has by then,
// which spares arche moving it to another archetype for each.
type draft struct {
	open   bool
	handle components.Handle
	parts  []*Column
}

func (d *draft) is(h components.Handle) bool { return d.open && d.handle == h }

// inDraft gives the draft the component, and returns that.
func (c *Column) inDraft() unsafe.Pointer {
	if !c.drafted {
		c.drafted = true
		c.w.draft.parts = append(c.w.draft.parts, c)
	}
	return c.draft
}

// beginDraft fails only past the limit on objects.
func (w *Core) beginDraft(h components.Handle) bool {
	w.finishDraft()
	w.batches.refuseIfParallel()
	if w.Len() >= w.Config.MaxObjects {
		w.fail(FullError(fmt.Sprintf("object %d would pass the limit of %d objects", h, w.Config.MaxObjects)))
		return false
	}
	w.draft.open, w.draft.handle = true, h
	for _, c := range w.basics {
		c.inDraft()
	}
	*(*components.Handle)(w.handle.draft) = h
	w.Changes.Looks.add(h)
	w.outlines.log.add(h)
	return true
}

func (w *Core) finishDraft() {
	if w.draft.open {
		w.makeDraft()
	}
}

func (w *Core) makeDraft() {
	d := &w.draft
	d.open = false
	w.beforeReshaping()
	e := w.arche.NewEntity(w.list(d.parts...)...)
	if w.queue.held {
		w.queue.setHolder(e, e)
	}
	for _, c := range d.parts {
		c.assign(c.at(e), c.draft)
		c.assign(c.draft, c.zero)
		c.drafted = false
	}
	d.parts = d.parts[:0]
	w.order.Put(d.handle, e)
}

// Order returns the index of all objects.
func (w *Core) Order() *zorder.Index {
	w.finishDraft()
	return &w.order
}
