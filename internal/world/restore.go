package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/label"
	"example.com/maid/internal/world/plain"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Restoration is a snapshot that is decoded and checked for one world. Until it
// is applied, that world is as it was.
type Restoration struct {
	w         *Core
	snapshot  *Snapshot
	resources map[reflect.Type]reflect.Value
	unshared  map[reflect.Type]bool // the resources that the world can take without a copy
	tables    []decodedTable
	polygons  map[components.Handle]Polygon
	surfaces  *surface.Store
	encoded   map[string]plain.Encoded // the resources whose types the world does not know yet
}

type decodedTable struct {
	rows    int
	columns []*Column
	values  []reflect.Value            // a slice for each
	encoded map[string][]plain.Encoded // the components whose types the world does not know yet
}

// Prepare checks that a snapshot fits the world.
func (w *Core) Prepare(s *Snapshot) (*Restoration, error) {
	w.batches.refuseIfParallel()
	r := &Restoration{w: w, snapshot: s, resources: map[reflect.Type]reflect.Value{}, encoded: map[string]plain.Encoded{}}
	if err := r.decodeResources(s.Resources); err != nil {
		return nil, err
	}
	for _, table := range s.Tables {
		if err := r.decodeTable(table); err != nil {
			return nil, err
		}
	}
	var err error
	r.polygons, err = s.loosePolygons()
	return r, cmp.Or(err, r.checkEntities(), r.checkRoomForTypes())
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
	r.unshared = map[reflect.Type]bool{}
	var known []reflect.Type
	for _, resource := range r.w.resources() {
		known = append(known, resource.Type())
	}
	for _, part := range parts {
		if part.staysEncoded(known) {
			if _, twice := r.encoded[part.Name]; twice {
				return fmt.Errorf("it has several resources named %q", part.Name)
			}
			r.encoded[part.Name] = part.Value.Encoded()
			continue
		}
		value, err := part.decode(known, func(t reflect.Type) reflect.Type { return t })
		if err == nil {
			err = part.check(value)
		}
		if err != nil {
			return err
		}
		r.resources[value.Type()], r.unshared[value.Type()] = value, !part.Value.Shares()
	}
	return nil
}

func (r *Restoration) decodeTable(table Table) error {
	w := r.w
	var known []reflect.Type
	for _, id := range arche.ComponentIDs(&w.arche) {
		known = append(known, w.typeOf(id))
	}
	decoded := decodedTable{rows: table.Rows, encoded: map[string][]plain.Encoded{}}
	for _, part := range table.Columns {
		if part.staysEncoded(known) {
			rows, err := part.Value.Split()
			if err != nil || len(rows) != table.Rows || decoded.encoded[part.Name] != nil {
				return fmt.Errorf("the column of %s does not fit its table", part.Name)
			}
			decoded.encoded[part.Name] = rows
			continue
		}
		values, err := part.decode(known, reflect.SliceOf)
		if err != nil {
			return err
		}
		c := w.Column(values.Type().Elem())
		if values.Len() != table.Rows || slices.Contains(decoded.columns, c) || c == w.rank || c.refused {
			return fmt.Errorf("the column of %s does not fit its table", part.Name)
		}
		decoded.columns, decoded.values = append(decoded.columns, c), append(decoded.values, values)
	}
	r.tables = append(r.tables, decoded)
	return nil
}

// staysEncoded reports whether a part has to wait for the first use of its type.
func (p Part) staysEncoded(known []reflect.Type) bool {
	return p.Value.Type() == nil && mayStayEncoded(p.Name) &&
		!slices.ContainsFunc(known, func(t reflect.Type) bool { return storedName(t) == p.Name })
}

func (r *Restoration) checkRoomForTypes() error {
	w, more := r.w, map[string]bool{}
	for _, t := range r.tables {
		for name := range t.encoded {
			if w.untyped.columns[name] == nil {
				more[name] = true
			}
		}
	}
	if room := min(maxUsersColumns-w.users, maxColumns-len(arche.ComponentIDs(&w.arche))); len(more) > max(room, 0) {
		return fmt.Errorf("its components would pass the limit of %d types of your own", maxUsersColumns)
	}
	return nil
}

// decode returns a part's value. One that was read from bytes has the form of
// the known type of its name.
func (p Part) decode(known []reflect.Type, form func(reflect.Type) reflect.Type) (reflect.Value, error) {
	if t := p.Value.Type(); t != nil {
		return p.Value.As(t)
	}
	named := slices.DeleteFunc(slices.Clone(known), func(t reflect.Type) bool { return storedName(t) != p.Name })
	switch {
	case len(named) == 1:
		return p.Value.As(form(named[0]))
	case len(named) > 1:
		return reflect.Value{}, fmt.Errorf("the world has several types named %q", p.Name)
	}
	return reflect.Value{}, fmt.Errorf("it holds %q, which this run has no use for", p.Name)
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

// valuesIn returns a table's components of one type, or nil.
func valuesIn[T any](t decodedTable, c *Column) []T {
	at := slices.Index(t.columns, c)
	if at < 0 {
		return nil
	}
	return t.values[at].Interface().([]T)
}

func (r *Restoration) checkEntities() error {
	w := r.w
	var objects []components.Handle
	room := w.Config.MaxObjects
	for _, t := range r.tables {
		if t.rows < 1 || t.rows > room {
			return fmt.Errorf("its entities would pass the limit of %d objects", w.Config.MaxObjects)
		}
		room -= t.rows
		handles := valuesIn[components.Handle](t, w.handle)
		if handles != nil && (!slices.Contains(t.columns, w.transform) || !slices.Contains(t.columns, w.origin)) {
			return errors.New("some objects lack a position")
		}
		if err := checkPolygons(valuesIn[Polygon](t, w.polygon)); err != nil {
			return err
		}
		objects = append(objects, handles...)
	}
	slices.Sort(objects)
	if len(slices.Compact(objects)) < len(objects) {
		return errors.New("two objects have one handle")
	}
	return nil
}

// LoadSurfaces is the last check. It reads the pictures that the snapshot only names. See
// [surface.Store.Restored] for lost.
func (r *Restoration) LoadSurfaces(lost func(error)) (err error) {
	r.surfaces, err = r.w.Surfaces.Restored(&r.snapshot.Surfaces, lost)
	return err
}

// ForgetOrigins leaves the objects without the lines that made them, since their scripts have changed.
func (w *Core) ForgetOrigins() {
	for h := range w.Handles(AllHandles) {
		*(*Origin)(w.origin.Put(h)) = 0
	}
}

// Apply gives the world the snapshot's state. A resource that it lacks turns zero.
func (r *Restoration) Apply() error {
	w := r.w
	if w.queue.active() {
		return errInLoop
	}
	w.ReleaseRows()
	w.nameNewTiles()
	r.applyResources()
	w.beforeReshaping()
	w.order.Clear()
	w.arche.Batch().RemoveEntities(arche.All())
	for _, table := range r.tables {
		w.addTable(table)
	}
	w.untyped.restart(r.encoded)
	w.fillLogs()
	for _, h := range slices.Sorted(maps.Keys(r.polygons)) {
		w.SetPolygon(h, r.polygons[h])
	}
	w.reuseTiles(r.snapshot.Tiles)
	r.snapshot.Sharing.Restore(w.sharers())
	w.ClearEnded()
	w.AddEnded(w.ended.stored.Channels)
	*w.Surfaces, w.Pages = *r.surfaces, label.Pages{}
	w.shapeSlots = label.Index{}
	w.Request, w.Job, w.Sound, w.err = stage.Request{}, stage.Job{}, nil, nil
	return nil
}

func (r *Restoration) applyResources() {
	w := r.w
	for _, resource := range w.resources() {
		resource.SetZero()
	}
	for t, value := range r.resources {
		id := arche.ResourceTypeID(&w.arche, t)
		if !w.arche.Resources().Has(id) {
			w.arche.Resources().Add(id, reflect.New(t).Interface())
		}
		if resource := reflect.ValueOf(w.arche.Resources().Get(id)).Elem(); r.unshared[t] {
			resource.Set(value)
		} else {
			plain.Copy(resource, value)
		}
	}
}

func (w *Core) addTable(t decodedTable) {
	handles, ids := valuesIn[components.Handle](t, w.handle), slices.Clone(w.list(t.columns...))
	if handles != nil {
		ids = append(ids, w.rank.id)
	}
	for _, name := range slices.Sorted(maps.Keys(t.encoded)) {
		ids = append(ids, w.untypedColumn(name).id)
	}
	var first arche.Entity
	query := w.arche.Batch().NewQ(t.rows, ids...)
	for row := 0; query.Next(); row++ {
		if row == 0 {
			first = query.Entity()
		}
		if handles != nil {
			w.order.Put(handles[row], query.Entity())
		}
	}
	for i, c := range t.columns {
		plain.CopyElements(c.slice(first, t.rows), t.values[i])
	}
	for name, rows := range t.encoded {
		copy(w.untypedColumn(name).encoded(first, t.rows), rows)
	}
}
