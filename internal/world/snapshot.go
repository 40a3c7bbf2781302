package world

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/plain"
	"example.com/maid/internal/world/surface"
)

// Snapshot is a world's state, which never changes. Its exported fields are its
// stored form.
type Snapshot struct {
	Tables    []Table                         `cbor:"tables"`
	Resources []Part                          `cbor:"resources"`
	Surfaces  surface.Snapshot                `cbor:"surfaces"`
	Sharing   plain.Sharing                   `cbor:"sharing"` // among the slices and maps of the tables and resources
	Tiles     map[components.Handle]tilesName `cbor:"tiles"`   // of each tile map
	// LoosePolygons come from a file of version 1, where they were no components.
	LoosePolygons *plain.Value `cbor:"loosePolygons,omitempty"`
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

var errInLoop = errors.New("a loop over the objects is running")

// Snapshot copies the world's state. It fails on a type that is not plain data.
func (w *Core) Snapshot() (*Snapshot, error) {
	w.batches.refuseIfParallel()
	if w.queue.active() {
		return nil, errInLoop
	}
	if w.untyped.misfit != nil {
		return nil, w.untyped.misfit
	}
	w.ReleaseRows()
	w.ended.stored.Channels = slices.Collect(w.eachEnded)
	var s Snapshot
	var err error
	if s.Resources, err = w.saveResources(); err != nil {
		return nil, err
	}
	for _, whole := range w.tables() {
		table, err := w.saveTable(whole)
		if err != nil {
			return nil, err
		}
		s.Tables = append(s.Tables, table)
	}
	s.Surfaces, s.Sharing, s.Tiles = w.Surfaces.Snapshot(), plain.FindSharing(w.sharers()), w.nameTiles()
	return &s, nil
}

func (w *Core) saveResources() (parts []Part, err error) {
	for _, resource := range w.resources() {
		if err := plain.Check(resource.Type()); err != nil {
			return nil, err
		}
		parts = append(parts, Part{storedName(resource.Type()), plain.Hold(resource)})
	}
	for name, resource := range w.untyped.resources {
		if slices.ContainsFunc(parts, func(p Part) bool { return p.Name == name }) {
			return nil, fmt.Errorf("after a load, call ecs.Resource for %s before you use it through arche", name)
		}
		parts = append(parts, Part{name, resource.Value()})
	}
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Compare(a.Name, b.Name) })
	return parts, nil
}

// resources returns them all, for reading and writing.
func (w *Core) resources() (values []reflect.Value) {
	for _, id := range arche.ResourceIDs(&w.arche) {
		if resource := w.arche.Resources().Get(id); resource != nil {
			values = append(values, reflect.Indirect(reflect.ValueOf(resource)))
		}
	}
	return values
}

func (w *Core) saveTable(whole Batch) (Table, error) {
	table := Table{Rows: whole.count}
	for _, c := range whole.archetype.columns {
		if c == w.rank {
			continue // it follows from the handles
		}
		if info, _ := arche.ComponentInfo(&w.arche, c.id); info.IsRelation {
			return Table{}, fmt.Errorf("%v cannot be stored: it is a relation", c.Type)
		}
		values, err := c.save(whole)
		if err != nil {
			return Table{}, err
		}
		table.Columns = append(table.Columns, Part{c.name, values})
	}
	return table, nil
}

func (c *Column) save(b Batch) (plain.Value, error) {
	if c.untyped {
		return plain.SliceOf(c.encoded(b.first, b.count))
	}
	if err := plain.Check(c.Type); err != nil {
		return plain.Value{}, err
	}
	return plain.Hold(c.slice(b.first, b.count)), nil
}

// tables returns all entities, objects or not, in one batch for each archetype.
func (w *Core) tables() []Batch { return w.appendBatches(nil, arche.All(), math.MaxInt) }

// slice is [Column.Read] for a type that is known only at run time.
func (c *Column) slice(first arche.Entity, rows int) reflect.Value {
	return reflect.SliceAt(c.Type, c.at(first), rows)
}

// ResourceIn returns a snapshot's resource, which is zero if it has none. It is not for writing.
func ResourceIn[T any](s *Snapshot) (*T, error) {
	t := reflect.TypeFor[T]()
	at := slices.IndexFunc(s.Resources, func(p Part) bool { return p.Name == storedName(t) })
	if at < 0 {
		return new(T), nil
	}
	value, err := s.Resources[at].Value.As(t)
	if err != nil {
		return new(T), err
	}
	return value.Addr().Interface().(*T), nil
}

// WithResourcesOf returns the snapshot with some of another's resources.
func (s *Snapshot) WithResourcesOf(other *Snapshot, resources ...named) *Snapshot {
	isTaken := func(p Part) bool {
		return slices.ContainsFunc(resources, func(r named) bool { return p.Name == ownPrefix+r.StoredName() })
	}
	mixed := *s
	mixed.Resources = slices.DeleteFunc(slices.Clone(s.Resources), isTaken)
	for _, part := range other.Resources {
		if isTaken(part) {
			mixed.Resources = append(mixed.Resources, part)
		}
	}
	return &mixed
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
