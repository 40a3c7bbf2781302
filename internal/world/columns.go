package world

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/zorder"
)

const (
	// maxColumns is arche's limit. It has ids for 256 types, but miscounts from the 241st on.
	maxColumns      = 240
	maxUsersColumns = 200 // the rest are kept for maid's own
)

// Origin is the component that tells which instruction last drew an object. It is
// 0 for an object that Go code drew.
type Origin uint32

// StoredName names it in a snapshot.
func (*Origin) StoredName() string { return "origin" }

// columnTable has a column for each type, and by name those that the world has rules about.
type columnTable struct {
	columns map[reflect.Type]*Column
	views   map[reflect.Type]*view
	users   int // how many of the columns are not maid's own

	handle, rank, origin, transform *Column
	basics                          []*Column // those four, which every object has

	surface, color, pose, parent, anim, detached, polygon *Column

	text, shape, depth, movie *Column

	oneShots, loops, withPointers arche.Mask
	indexed                       arche.Mask // a log wants to hear when these go
}

func (w *Core) addColumns() {
	w.columns, w.views = map[reflect.Type]*Column{}, map[reflect.Type]*view{}
	w.handle, w.rank = ColumnOf[components.Handle](w), ColumnOf[zorder.Rank](w)
	w.origin, w.transform = ColumnOf[Origin](w), ColumnOf[components.Transform](w)
	w.basics = []*Column{w.handle, w.rank, w.origin, w.transform}
	w.surface, w.parent = ColumnOf[components.Surface](w), ColumnOf[components.Parent](w)
	w.anim, w.detached = ColumnOf[components.Anim](w), ColumnOf[components.Detached](w)
	w.color, w.pose = ColumnOf[components.Color](w), ColumnOf[components.Pose](w)
	w.polygon = ColumnOf[Polygon](w)
	w.text, w.shape = ColumnOf[components.Text](w), ColumnOf[components.Shape](w)
	w.depth, w.movie = ColumnOf[components.Depth](w), ColumnOf[components.Movie](w)
	w.Focused.w, w.Polygons.w, w.Composites.w = w, w, w
}

// ColumnOf returns the one column of a type.
func ColumnOf[T any](w *Core) *Column { return w.Column(reflect.TypeFor[T]()) }

// Column returns the one column of a type. Past the limit on types, that holds nothing.
func (w *Core) Column(t reflect.Type) *Column {
	if w.lockTypes() {
		defer w.untyped.mutex.Unlock()
	}
	if c := w.columns[t]; c != nil {
		return c
	}
	if c := w.decodeColumn(t); c != nil {
		return c
	}
	c := &Column{w: w, name: storedName(t)}
	c.setType(t)
	known := arche.ComponentIDs(&w.arche)
	isFull := len(known) == maxColumns && !slices.ContainsFunc(known, func(id arche.ID) bool { return w.typeOf(id) == t })
	if t.PkgPath() != componentsPath && !strings.HasPrefix(t.PkgPath(), reflect.TypeFor[Core]().PkgPath()) {
		w.users++
		isFull = isFull || w.users > maxUsersColumns
	}
	if isFull {
		c.refuse()
		return c
	}
	c.id = arche.TypeID(&w.arche, t)
	w.withPointers.Set(c.id, c.pointers)
	w.classify(c)
	w.outlines.add(c)
	return c
}

func (c *Column) setType(t reflect.Type) {
	c.Type, c.size, c.pointers = t, t.Size(), holdsPointers(t)
	c.zero, c.draft = c.newValue(), c.newValue()
	if c.pointers {
		c.leaving, c.filling = c.newValue(), c.newValue()
	}
	c.w.columns[t] = c
}

// refuse is called for each value too, since a restore clears the world's failure.
func (c *Column) refuse() {
	c.refused = true
	c.w.fail(fmt.Errorf("the component %v would pass the limit of %d types of your own", c.Type, maxUsersColumns))
}

func (w *Core) typeOf(id arche.ID) reflect.Type {
	info, _ := arche.ComponentInfo(&w.arche, id)
	return info.Type
}

// classify says who hears of the writes to a column. A built-in component bears
// on the picture unless it is named here, and a user's never does.
func (w *Core) classify(c *Column) {
	if c.Type.PkgPath() == componentsPath {
		c.drawn = &w.Changes.Looks
	}
	switch reflect.Zero(c.Type).Interface().(type) {
	case components.Transform, components.Depth:
		c.drawn = &w.Changes.Places
	case components.LoopTranslate:
		c.drawn = &w.Changes.Places
		w.loops.Set(c.id, true)
	case components.LoopColor, components.LoopScale, components.LoopRotate, components.LoopCells:
		w.loops.Set(c.id, true)
	case components.Fade, components.ScaleTo, components.RotateTo, components.TranslateTo, components.Cells:
		w.oneShots.Set(c.id, true)
	case components.Surface:
		c.index = &w.Changes.Surfaces
		return // an object's going changes no other's text
	case components.Text, components.Shape:
		c.drawn, c.index = nil, &w.Changes.Texts
	case components.Sound, components.Movie, components.Unpaused:
		c.drawn = nil
	case components.Parent:
		c.index = &w.children.log
	case components.Focus:
		w.Focused.add(c)
	case components.TileMap, components.Panel:
		w.Composites.add(c)
	case Polygon:
		c.drawn = &w.Changes.Looks
		w.Polygons.add(c)
	}
	w.indexed.Set(c.id, c.index != nil)
}
