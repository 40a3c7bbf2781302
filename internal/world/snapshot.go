package world

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/internal/world/plain"
	"example.com/maid/internal/world/surface"
)

// Snapshot is a world's state, which never changes. Its exported fields are its
// stored form.
type Snapshot struct {
	Tables    []Table          `cbor:"tables"`
	Resources []Part           `cbor:"resources"`
	Surfaces  surface.Snapshot `cbor:"surfaces"`
}

// Table is the entities of one archetype, in their order.
type Table struct {
	Rows    int    `cbor:"rows"`
	Columns []Part `cbor:"columns"` // each a slice of components
}

// Part is a resource or a column, under the stored name of its type.
type Part struct {
	Name  string      `cbor:"name"`
	Value plain.Value `cbor:"value"`
}

// Snapshot copies the world's state. It fails on a type that is not plain data.
func (w *World) Snapshot() (*Snapshot, error) {
	w.batches.refuseIfParallel()
	w.EndLoan()
	var s Snapshot
	var err error
	if s.Resources, err = w.saveResources(); err != nil {
		return nil, err
	}
	for _, whole := range w.appendBatches(nil, arche.All(), math.MaxInt) {
		table, err := w.saveTable(whole)
		if err != nil {
			return nil, err
		}
		s.Tables = append(s.Tables, table)
	}
	s.Surfaces = w.Surfaces.Snapshot()
	return &s, nil
}

func (w *World) saveResources() (parts []Part, err error) {
	for _, resource := range w.resources() {
		if err := plain.Check(resource.Type()); err != nil {
			return nil, err
		}
		parts = append(parts, Part{storedName(resource.Type()), plain.Hold(resource)})
	}
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Compare(a.Name, b.Name) })
	return parts, nil
}

// resources returns those that hold state, for reading and writing.
func (w *World) resources() (values []reflect.Value) {
	for _, id := range arche.ResourceIDs(&w.arche) {
		resource := w.arche.Resources().Get(id)
		if _, stateless := resource.(machinery); resource != nil && !stateless {
			values = append(values, reflect.Indirect(reflect.ValueOf(resource)))
		}
	}
	return values
}

func (w *World) saveTable(whole Batch) (Table, error) {
	table := Table{Rows: whole.count}
	for _, id := range whole.archetype.ids {
		if id == w.Rank.id {
			continue // it follows from the handles
		}
		if err := w.checkComponent(id); err != nil {
			return Table{}, err
		}
		column := w.column(whole.first, whole.count, id)
		table.Columns = append(table.Columns, Part{storedName(w.typeOf(id)), plain.Hold(column)})
	}
	return table, nil
}

func (w *World) checkComponent(id arche.ID) error {
	info, _ := arche.ComponentInfo(&w.arche, id)
	if info.IsRelation {
		return fmt.Errorf("%v cannot be stored: it is a relation", info.Type)
	}
	return plain.Check(info.Type)
}

// column is [Column.Read] for a type that is known only at run time.
func (w *World) column(first arche.Entity, rows int, id arche.ID) reflect.Value {
	return reflect.SliceAt(w.typeOf(id), w.arche.GetUnchecked(first, id), rows)
}

// Size returns about how many bytes the snapshot takes, but for its surfaces' pixels.
func (s *Snapshot) Size() (size int) {
	for _, resource := range s.Resources {
		size += resource.Value.Size()
	}
	for _, table := range s.Tables {
		for _, column := range table.Columns {
			size += column.Value.Size()
		}
	}
	return size
}
