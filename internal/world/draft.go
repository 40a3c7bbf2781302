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
	parts  []part // of each id

	cells map[arche.ID]part // of every column
}

func (d *draft) is(h components.Handle) bool { return d.open && d.handle == h }

// part is a cell of any type.
type part interface {
	moveTo(component unsafe.Pointer)
}

// cell holds the draft's component of one type.
type cell[T any] struct {
	value T
	used  bool
}

func cellOf[T any](d *draft, id arche.ID) *cell[T] {
	if d.cells == nil {
		d.cells = map[arche.ID]part{}
	}
	if d.cells[id] == nil {
		d.cells[id] = new(cell[T])
	}
	return d.cells[id].(*cell[T])
}

func (c *cell[T]) moveTo(component unsafe.Pointer) {
	*(*T)(component) = c.value
	*c = cell[T]{}
}

// inDraft gives the draft the component, and returns that.
func (c Column[T]) inDraft() *T {
	if d := &c.w.draft; !c.cell.used {
		c.cell.used = true
		d.ids, d.parts = append(d.ids, c.id), append(d.parts, c.cell)
	}
	return &c.cell.value
}

// beginDraft fails only past the limit on objects.
func (w *World) beginDraft(h components.Handle) bool {
	w.batches.refuseIfParallel()
	if !w.hasRoomFor(h) {
		return false
	}
	w.draft.open, w.draft.handle = true, h
	*w.Handle.inDraft() = h
	w.Rank.inDraft()
	w.Origin.inDraft()
	w.Transform.inDraft()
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
	for i, id := range d.ids {
		d.parts[i].moveTo(w.arche.GetUnchecked(e, id))
	}
	d.ids, d.parts = d.ids[:0], d.parts[:0]
	w.order.Put(d.handle, e)
}

// Order returns the index of all objects.
func (w *World) Order() *zorder.Index {
	w.finishDraft()
	return &w.order
}
