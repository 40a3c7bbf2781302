package world

import (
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
	loops    arche.Mask
}

func newColumns(w *World) (c Columns) {
	c.basics = []arche.ID{join(&c.Handle, w), join(&c.Rank, w), join(&c.Origin, w), join(&c.Transform, w)}
	join(&c.Surface, w)
	join(&c.Color, w)
	join(&c.Pose, w)
	join(&c.Anim, w)
	join(&c.Detached, w)
	c.oneShots = arche.All(
		join(&c.Fade, w), join(&c.ScaleTo, w), join(&c.RotateTo, w),
		join(&c.TranslateTo, w), join(&c.Cells, w),
	)
	c.loops = arche.All(
		join(&c.LoopColor, w), join(&c.LoopScale, w), join(&c.LoopRotate, w),
		join(&c.LoopTranslate, w), join(&c.LoopCells, w),
	)
	join(&c.Pivot, w)
	join(&c.Flip, w)
	join(&c.Parent, w)
	join(&c.Clip, w)
	join(&c.Focus, w)
	join(&c.Fixed, w)
	join(&c.Sampling, w)
	join(&c.TileMap, w)
	join(&c.Panel, w)
	join(&c.Easing, w)
	c.drawn = arche.All(arche.ComponentIDs(&w.arche)...)
	join(&c.Text, w)
	join(&c.Sound, w)
	return c
}

// Column reads and writes one component, and notes each write in the journal.
type Column[T any] struct {
	id      arche.ID
	untyped *Untyped
}

// ColumnOf returns the column of any type.
func ColumnOf[T any](w *World) Column[T] {
	untyped := UntypedOf[T](w)
	return Column[T]{untyped.id, untyped}
}

func join[T any](c *Column[T], w *World) arche.ID {
	*c = ColumnOf[T](w)
	return c.id
}

// at returns the entity's component, or nil.
func (c Column[T]) at(e arche.Entity) *T { return (*T)(c.untyped.at(e)) }

// Get returns an object's component, if there is such an object and it has one.
func (c Column[T]) Get(h components.Handle) (value T, ok bool) {
	if component := c.untyped.Find(h); component != nil {
		return *(*T)(component), true
	}
	return value, false
}

// Edit returns an object's component for writing, or nil.
func (c Column[T]) Edit(h components.Handle) *T { return (*T)(c.untyped.Edit(h)) }

// Set gives an object the component, and makes the object if it is missing.
func (c Column[T]) Set(h components.Handle, value T) {
	if component := c.untyped.Put(h); component != nil {
		*(*T)(component) = value
	}
}

// Remove takes the component from an object, if it has one.
func (c Column[T]) Remove(h components.Handle) { c.untyped.Remove(h) }

// Read returns the component of each object in a batch, or nil if they lack it.
func (c Column[T]) Read(b Batch) []T {
	first, count := c.untyped.Read(b)
	return unsafe.Slice((*T)(first), count)
}

// Write is Read for changing the components.
func (c Column[T]) Write(b Batch) []T {
	first, count := c.untyped.Write(b)
	return unsafe.Slice((*T)(first), count)
}
