package world

import (
	"reflect"
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

// Untyped is the work of a [Column], on pointers to components of one type.
//
// Go compiles a generic type's methods for each component in every package that
// sees the world. With this work in them, each such package took seconds.
type Untyped struct {
	Type reflect.Type

	w      *World
	id     arche.ID
	assign func(to, from unsafe.Pointer)
	zero   unsafe.Pointer

	// The draft's component.
	draft   unsafe.Pointer
	drafted bool
}

// UntypedOf returns the one column of a type.
func UntypedOf[T any](w *World) *Untyped {
	id := arche.ComponentID[T](&w.arche)
	if w.untyped[id] == nil {
		w.untyped[id] = &Untyped{
			Type: reflect.TypeFor[T](), w: w, id: id,
			assign: func(to, from unsafe.Pointer) { *(*T)(to) = *(*T)(from) },
			zero:   unsafe.Pointer(new(T)),
			draft:  unsafe.Pointer(new(T)),
		}
	}
	return w.untyped[id]
}

func (c *Untyped) at(e arche.Entity) unsafe.Pointer { return c.w.arche.GetUnchecked(e, c.id) }

// Find returns an object's component, or nil. It holds until the world next changes.
func (c *Untyped) Find(h components.Handle) unsafe.Pointer {
	c.w.visit(h)
	if c.w.draft.is(h) && c.drafted {
		return c.draft
	}
	if e, found := c.w.order.Find(h); found {
		return c.at(e)
	}
	return nil
}

// Edit is Find for writing.
func (c *Untyped) Edit(h components.Handle) unsafe.Pointer {
	w := c.w
	e, found := w.Order().Find(h)
	if !found || c.at(e) == nil || c.id == w.Handle.id {
		return nil
	}
	w.noteWrites(c.id, []components.Handle{h})
	return c.at(e)
}

// Put returns where an object's new value goes, after making the object or adding
// the component as needed. It returns nil past the limit on objects, and for a handle.
func (c *Untyped) Put(h components.Handle) unsafe.Pointer {
	w, component := c.w, c.ensure(h)
	switch {
	case component == nil || c.id == w.Handle.id:
		return nil
	case w.oneShots.Get(c.id):
		w.Anim.Set(h, components.Anim{})
		return c.Find(h) // the object may have moved
	}
	return component
}

// SetFrom is Put with the value.
func (c *Untyped) SetFrom(h components.Handle, value unsafe.Pointer) {
	if component := c.Put(h); component != nil {
		c.assign(component, value)
	}
}

func (c *Untyped) ensure(h components.Handle) unsafe.Pointer {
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

// Remove takes the component from an object, if it has one.
func (c *Untyped) Remove(h components.Handle) {
	w := c.w
	if c.Find(h) == nil || c.id == w.Handle.id {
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

// Read returns the first of a batch's components and their count, or nil and 0.
func (c *Untyped) Read(b Batch) (unsafe.Pointer, int) {
	// arche keeps each component of an archetype in one array, in the same order for all.
	if first := c.at(b.first); first != nil {
		return first, b.count
	}
	return nil, 0
}

// Write is Read for changing the components.
func (c *Untyped) Write(b Batch) (unsafe.Pointer, int) {
	w := c.w
	first, count := c.Read(b)
	switch {
	case first == nil:
	case c.id == w.Handle.id: // only Swap renames an object
		return unsafe.Pointer(&slices.Clone(b.Handles())[0]), count
	case w.isPlace(c.id):
		w.Journal.MoveEach(b.Handles())
	default:
		w.Journal.TouchEach(b.Handles())
	}
	return first, count
}
