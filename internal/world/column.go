package world

import (
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/zorder"
)

// Columns are the built-in components, each under its type's name.
type Columns struct {
	Handle    Column[components.Handle]
	Rank      Column[zorder.Rank]
	Origin    Column[journal.Origin]
	Surface   Column[components.Surface]
	Transform Column[components.Transform]
	Color     Column[components.Color]
	Pose      Column[components.Pose]
	Anim      Column[components.Anim]
	Detached  Column[components.Detached]

	Fade        Column[components.Fade]
	ScaleTo     Column[components.ScaleTo]
	RotateTo    Column[components.RotateTo]
	TranslateTo Column[components.TranslateTo]
	Cells       Column[components.Cells]

	LoopColor     Column[components.LoopColor]
	LoopScale     Column[components.LoopScale]
	LoopRotate    Column[components.LoopRotate]
	LoopTranslate Column[components.LoopTranslate]
	LoopCells     Column[components.LoopCells]

	Pivot    Column[components.Pivot]
	Flip     Column[components.Flip]
	Parent   Column[components.Parent]
	Clip     Column[components.Clip]
	Focus    Column[components.Focus]
	Fixed    Column[components.Fixed]
	Sampling Column[components.Sampling]
	TileMap  Column[components.TileMap]
	Panel    Column[components.Panel]
	Easing   Column[components.Easing]

	Text  Column[components.Text]
	Sound Column[components.Sound]

	drawn    arche.Mask // what Resolve reads
	basics   []arche.ID // that every object has
	oneShots arche.Mask
}

func newColumns(w *World) (c Columns) {
	c.basics = []arche.ID{c.Handle.join(w), c.Rank.join(w), c.Origin.join(w), c.Transform.join(w)}
	c.Surface.join(w)
	c.Color.join(w)
	c.Pose.join(w)
	c.Anim.join(w)
	c.Detached.join(w)
	c.oneShots = arche.All(
		c.Fade.join(w), c.ScaleTo.join(w), c.RotateTo.join(w), c.TranslateTo.join(w), c.Cells.join(w),
	)
	c.LoopColor.join(w)
	c.LoopScale.join(w)
	c.LoopRotate.join(w)
	c.LoopTranslate.join(w)
	c.LoopCells.join(w)
	c.Pivot.join(w)
	c.Flip.join(w)
	c.Parent.join(w)
	c.Clip.join(w)
	c.Focus.join(w)
	c.Fixed.join(w)
	c.Sampling.join(w)
	c.TileMap.join(w)
	c.Panel.join(w)
	c.Easing.join(w)
	c.drawn = arche.All(arche.ComponentIDs(&w.arche)...)
	c.Text.join(w)
	c.Sound.join(w)
	return c
}

// Column reads and writes one component, and notes each write in the journal.
type Column[T any] struct {
	w    *World
	id   arche.ID
	cell *cell[T]
}

// ColumnOf returns the column of any type.
func ColumnOf[T any](w *World) Column[T] {
	id := arche.ComponentID[T](&w.arche)
	return Column[T]{w, id, cellOf[T](&w.draft, id)}
}

func (c *Column[T]) join(w *World) arche.ID {
	*c = ColumnOf[T](w)
	return c.id
}

// at returns the entity's component, or nil.
func (c Column[T]) at(e arche.Entity) *T { return (*T)(c.w.arche.GetUnchecked(e, c.id)) }

// Get returns an object's component, if there is such an object and it has one.
func (c Column[T]) Get(h components.Handle) (value T, ok bool) {
	if p := c.find(h); p != nil {
		return *p, true
	}
	return value, false
}

// find returns an object's component, or nil. It holds until the world next changes.
func (c Column[T]) find(h components.Handle) *T {
	c.w.visit(h)
	if c.w.draft.is(h) && c.cell.used {
		return &c.cell.value
	}
	if e, found := c.w.order.Find(h); found {
		return c.at(e)
	}
	return nil
}

// ensure is find for writing, after making the object or adding the component as
// needed. It fails only past the limit on objects.
func (c Column[T]) ensure(h components.Handle) *T {
	w := c.w
	w.visit(h)
	w.Journal.Touch(h)
	if w.draft.is(h) {
		return c.inDraft()
	}
	e, found := w.Order().Find(h)
	switch {
	case found && c.at(e) == nil:
		w.beforeMove(e)
		w.arche.Add(e, w.list(c.id)...)
	case found:
	case w.exposed: // users may look for the entity at once
		e, found = w.newObject(h, c.id)
	case w.beginDraft(h):
		return c.inDraft()
	}
	if !found {
		return nil
	}
	return c.at(e)
}

// Set gives an object the component, and makes the object if it is missing.
func (c Column[T]) Set(h components.Handle, value T) {
	w, component := c.w, c.ensure(h)
	if component == nil || c.id == w.Handle.id {
		return
	}
	*component = value
	if w.oneShots.Get(c.id) {
		w.Anim.Set(h, components.Anim{})
	}
}

// Remove takes the component from an object, if it has one.
func (c Column[T]) Remove(h components.Handle) {
	w := c.w
	if c.find(h) == nil || c.id == w.Handle.id {
		return
	}
	if c.id == w.Transform.id {
		w.Transform.Set(h, components.Transform{})
		return
	}
	e, _ := w.Order().Find(h)
	w.Journal.Touch(h)
	w.beforeMove(e)
	w.arche.Remove(e, w.list(c.id)...)
	if w.oneShots.Get(c.id) && !w.hasOneShot(e) {
		w.Anim.Remove(h)
		w.Detached.Remove(h)
	}
}

func (w *World) hasOneShot(e arche.Entity) bool {
	has := w.arche.Mask(e)
	return has.ContainsAny(&w.oneShots)
}

// Read returns the component of each object in a batch, or nil if they lack it.
func (c Column[T]) Read(b Batch) []T {
	// arche keeps each component of an archetype in one array, in the same order for all.
	first := c.at(b.first)
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, b.count)
}

// Write is Read for changing the components.
func (c Column[T]) Write(b Batch) []T {
	w, values := c.w, c.Read(b)
	switch {
	case values == nil:
	case c.id == w.Handle.id:
		return slices.Clone(values) // only Swap renames an object
	case w.isPlace(c.id):
		w.Journal.MoveEach(b.Handles())
	default:
		w.Journal.TouchEach(b.Handles())
	}
	return values
}
