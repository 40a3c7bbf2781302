package world

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/plain"
	"example.com/maid/internal/world/surface"
)

// Restoration is a snapshot that is decoded and checked for one world. Until it
// is applied, that world is as it was.
type Restoration struct {
	w         *World
	resources map[reflect.Type]reflect.Value
	tables    []decodedTable
	surfaces  *surface.Store
}

type decodedTable struct {
	rows    int
	ids     []arche.ID
	columns []reflect.Value
}

// Prepare checks that a snapshot fits the world.
func (w *World) Prepare(s *Snapshot) (*Restoration, error) {
	w.batches.refuseIfParallel()
	r := &Restoration{w: w, resources: map[reflect.Type]reflect.Value{}}
	if err := r.decodeResources(s.Resources); err != nil {
		return nil, err
	}
	for _, table := range s.Tables {
		if err := r.decodeTable(table); err != nil {
			return nil, err
		}
	}
	return r, r.checkEntities()
}

// Restored returns a resource as the restoration has it, or nil. It is not for writing.
func Restored[T any](r *Restoration) *T {
	value, found := r.resources[reflect.TypeFor[T]()]
	if !found {
		return nil
	}
	return value.Addr().Interface().(*T)
}

func (r *Restoration) decodeResources(parts []Part) error {
	var known []reflect.Type
	for _, resource := range r.w.resources() {
		known = append(known, resource.Type())
	}
	for _, part := range parts {
		value, err := part.decode(known, "resource", func(t reflect.Type) reflect.Type { return t })
		if err == nil {
			err = part.check(value)
		}
		if err != nil {
			return err
		}
		r.resources[value.Type()] = value
	}
	return nil
}

func (r *Restoration) decodeTable(table Table) error {
	w := r.w
	var known []reflect.Type
	for _, id := range arche.ComponentIDs(&w.arche) {
		known = append(known, w.typeOf(id))
	}
	decoded := decodedTable{rows: table.Rows}
	for _, part := range table.Columns {
		column, err := part.decode(known, "component", reflect.SliceOf)
		if err != nil {
			return err
		}
		id := arche.TypeID(&w.arche, column.Type().Elem())
		if column.Len() != table.Rows || slices.Contains(decoded.ids, id) || id == w.Rank.id {
			return fmt.Errorf("the column of %s does not fit its table", part.Name)
		}
		decoded.ids, decoded.columns = append(decoded.ids, id), append(decoded.columns, column)
	}
	r.tables = append(r.tables, decoded)
	return nil
}

// decode returns a part's value. One that was read from bytes has the form of
// the known type of its name.
func (p Part) decode(known []reflect.Type, kind string, form func(reflect.Type) reflect.Type) (reflect.Value, error) {
	if t := p.Value.Type(); t != nil {
		return p.Value.As(t)
	}
	named := slices.DeleteFunc(slices.Clone(known), func(t reflect.Type) bool { return storedName(t) != p.Name })
	switch {
	case len(named) == 1:
		return p.Value.As(form(named[0]))
	case len(named) > 1:
		return reflect.Value{}, fmt.Errorf("the world has several types named %q", p.Name)
	case strings.HasPrefix(p.Name, ownPrefix):
		return reflect.Value{}, fmt.Errorf("it holds %q, which this run has no use for", p.Name)
	}
	return reflect.Value{}, fmt.Errorf("it holds the %s %q, which this world does not know yet: "+
		"call ecs.ColumnOf or ecs.Resource for each of your types first", kind, p.Name)
}

// check lets a resource of maid's own refuse values that were read from bytes.
func (p Part) check(value reflect.Value) error {
	checked, ok := value.Addr().Interface().(interface{ Check() error })
	if !ok || p.Value.Type() != nil || !strings.HasPrefix(p.Name, ownPrefix) {
		return nil
	}
	if err := checked.Check(); err != nil {
		return fmt.Errorf("%v: %w", value.Type(), err)
	}
	return nil
}

// columnIn returns a table's components of one type, or nil.
func columnIn[T any](t decodedTable, c Column[T]) []T {
	at := slices.Index(t.ids, c.id)
	if at < 0 {
		return nil
	}
	return t.columns[at].Interface().([]T)
}

func (r *Restoration) checkEntities() error {
	w := r.w
	var objects []components.Handle
	var polygons []Polygon
	room := w.Config.MaxObjects + MaxPolygons
	for _, t := range r.tables {
		if t.rows < 1 || t.rows > room {
			return fmt.Errorf("its entities would pass the limit of %d objects", w.Config.MaxObjects)
		}
		room -= t.rows
		handles := columnIn(t, w.Handle)
		if handles != nil && (columnIn(t, w.Transform) == nil || columnIn(t, w.Origin) == nil) {
			return errors.New("some objects lack a position")
		}
		objects = append(objects, handles...)
		polygons = append(polygons, columnIn(t, w.Polygons.column)...)
	}
	if len(objects) > w.Config.MaxObjects {
		return fmt.Errorf("its %d objects would pass the limit of %d", len(objects), w.Config.MaxObjects)
	}
	if hasDuplicates(objects) {
		return errors.New("two objects have one handle")
	}
	return checkPolygons(polygons)
}

func hasDuplicates(handles []components.Handle) bool {
	slices.Sort(handles)
	return len(slices.Compact(handles)) < len(handles)
}

// LoadSurfaces is the last check. It reads the pictures that the snapshot only names.
func (r *Restoration) LoadSurfaces(s *Snapshot) (err error) {
	r.surfaces, err = r.w.Surfaces.Restored(&s.Surfaces)
	return err
}

// Apply gives the world the snapshot's state. A resource that it lacks turns zero.
func (r *Restoration) Apply() {
	w := r.w
	for _, resource := range w.resources() {
		resource.SetZero()
	}
	for t, value := range r.resources {
		id := arche.ResourceTypeID(&w.arche, t)
		if !w.arche.Resources().Has(id) {
			w.arche.Resources().Add(id, reflect.New(t).Interface())
		}
		plain.Copy(reflect.ValueOf(w.arche.Resources().Get(id)).Elem(), value)
	}

	w.EndLoan()
	w.beforeReshaping()
	w.Order().Clear()
	w.Polygons.forget()
	w.arche.Batch().RemoveEntities(arche.All())
	for _, table := range r.tables {
		w.addTable(table)
	}
	*w.Surfaces = *r.surfaces
	w.err = nil
	w.Journal.Doubt()
}

func (w *World) addTable(t decodedTable) {
	handles, polygons := columnIn(t, w.Handle), columnIn(t, w.Polygons.column)
	ids := t.ids
	if handles != nil {
		ids = append(slices.Clone(ids), w.Rank.id)
	}
	var first arche.Entity
	query := w.arche.Batch().NewQ(t.rows, ids...)
	for row := 0; query.Next(); row++ {
		if row == 0 {
			first = query.Entity()
		}
		if handles != nil {
			w.Order().Put(handles[row], query.Entity())
		}
		if polygons != nil {
			w.Polygons.remember(&polygons[row], query.Entity())
		}
	}
	for i, id := range t.ids {
		plain.CopyElements(w.column(first, t.rows, id), t.columns[i])
	}
}
