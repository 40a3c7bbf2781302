package world

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/internal/world/plain"
)

// untyped is what a restore has brought of types that the program has yet to use. A file knows
// those by name alone, so their values stay encoded until the first use.
//
// Such a component has an ordinary column under its stored name, of [plain.Encoded]. So its objects
// lie in the same archetypes and rows as if the type were known. The first use changes that
// column in place.
type untyped struct {
	columns   map[string]*Column
	resources map[string]*plain.Encoded
	taken     map[string]bool // the names that a type has claimed since the restore
	misfit    error           // of the first type that its values did not fit

	left  atomic.Int32 // columns and resources
	mutex sync.Mutex   // while any are left, for the workers of Parallel
}

// lockTypes must precede a look at the columns' types that a worker may take. If it returns
// true, unlock the mutex afterwards.
func (w *Core) lockTypes() bool {
	locks := w.batches.parallel && w.untyped.left.Load() > 0
	if locks {
		w.untyped.mutex.Lock()
	}
	return locks
}

// mayStayEncoded reports whether a name is of a type that users can bring up later: one of
// their own, or an exported one of package components.
func mayStayEncoded(name string) bool {
	own, isOwn := strings.CutPrefix(name, ownPrefix)
	return !isOwn || strings.IndexFunc(own, unicode.IsUpper) == 0
}

// untypedColumn returns the column for a stored name.
func (w *Core) untypedColumn(name string) *Column {
	u := &w.untyped
	if u.columns[name] == nil {
		// arche wants another type for each column.
		tag := reflect.StructTag(fmt.Sprintf(`column:"%d"`, len(w.columns)))
		c := w.Column(reflect.StructOf([]reflect.StructField{
			{Name: "Encoded", Type: reflect.TypeFor[plain.Encoded](), Tag: tag},
		}))
		c.name, c.untyped = name, true
		if u.columns == nil {
			u.columns = map[string]*Column{}
		}
		u.columns[name] = c
	}
	return u.columns[name]
}

// encoded is [Column.slice] for an untyped column.
func (c *Column) encoded(first arche.Entity, rows int) []plain.Encoded {
	return unsafe.Slice((*plain.Encoded)(c.at(first)), rows)
}

// restart ends a restore, which has made the columns.
func (u *untyped) restart(resources map[string]plain.Encoded) {
	u.resources, u.taken, u.misfit = map[string]*plain.Encoded{}, map[string]bool{}, nil
	for name, value := range resources {
		u.resources[name] = &value
	}
	u.left.Store(int32(len(u.columns) + len(u.resources)))
}

// useTypes is their first use, if the world holds components of them that are still encoded.
func (w *Core) useTypes(types []reflect.Type) {
	if w.untyped.left.Load() == 0 {
		return
	}
	if w.lockTypes() {
		defer w.untyped.mutex.Unlock()
	}
	for _, t := range types {
		if w.columns[t] == nil {
			w.decodeColumn(t)
		}
	}
}

// decodeColumn gives a type the untyped column of its name, and returns that or nil.
func (w *Core) decodeColumn(t reflect.Type) *Column {
	u, name := &w.untyped, storedName(t)
	c := u.columns[name]
	if !w.claim("component "+name, c != nil) {
		return nil
	}
	if slices.ContainsFunc(arche.ComponentIDs(&w.arche), func(id arche.ID) bool { return w.typeOf(id) == t }) {
		w.failToDecode(fmt.Errorf("after a load, call ecs.ColumnOf for %v before you use it through arche", t))
		return nil
	}
	retype(&w.arche, c.id, t, func(old, fresh reflect.Value) {
		if err := plain.DecodeEach(unsafe.Slice((*plain.Encoded)(old.UnsafePointer()), old.Len()), fresh); err != nil {
			w.failToDecode(fmt.Errorf("the loaded component %s: %w", name, err))
		}
	})
	delete(w.columns, c.Type)
	c.setType(t)
	c.untyped = false
	w.withPointers.Set(c.id, c.pointers)
	w.classify(c)
	delete(u.columns, name)
	u.left.Add(-1)
	return c
}

// decodeResource fills a new resource, if the world holds one of its name.
func (w *Core) decodeResource(fresh reflect.Value) {
	u, name := &w.untyped, storedName(fresh.Type())
	stored := u.resources[name]
	if !w.claim("resource "+name, stored != nil) {
		return
	}
	if err := stored.Decode(fresh); err != nil {
		w.failToDecode(fmt.Errorf("the loaded resource %s: %w", name, err))
	}
	delete(u.resources, name)
	u.left.Add(-1)
}

// claim returns isStored. A second type of one name fails, since the first may have taken its values.
func (w *Core) claim(what string, isStored bool) bool {
	if isStored {
		w.untyped.taken[what] = true
	} else if w.untyped.taken[what] {
		w.failToDecode(fmt.Errorf("the loaded %s: the world has several types of that name", what))
	}
	return isStored
}

// failToDecode fails the tick, and every snapshot, which would put zeros in the place of the saved values.
func (w *Core) failToDecode(err error) {
	w.untyped.misfit = cmp.Or(w.untyped.misfit, err)
	w.fail(err)
}
