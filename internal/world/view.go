package world

import (
	"reflect"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// View reads many columns of a batch at once, into a struct T whose fields are
// slices of components. Those that the batch lacks become nil.
type View[T any] struct{ *view }

type view struct {
	columns []*Column // by field
	mask    arche.Mask
}

// ViewOf returns a world's view for a struct.
func ViewOf[T any](w *Core) View[T] {
	t := reflect.TypeFor[T]()
	if w.views[t] == nil {
		w.views[t] = w.newView(t)
	}
	return View[T]{w.views[t]}
}

func (w *Core) newView(t reflect.Type) *view {
	v := new(view)
	for field := range t.Fields() {
		c := w.Column(field.Type.Elem())
		v.columns = append(v.columns, c)
		v.mask.Set(c.id, true)
	}
	return v
}

// AnyIn reports whether a batch has any of the columns.
func (v *view) AnyIn(b Batch) bool { return b.w.hasAny(b.first, &v.mask) }

// Read fills the struct. It is safe for concurrent use.
func (v View[T]) Read(b Batch, into *T) {
	v.read(b, unsafe.Slice((*[]byte)(unsafe.Pointer(into)), len(v.columns)))
}

// read relies on all slices having one layout, whatever their elements.
func (v *view) read(b Batch, fields [][]byte) {
	has := b.w.arche.Mask(b.first)
	for i, c := range v.columns {
		fields[i] = nil
		if has.Get(c.id) {
			fields[i] = unsafe.Slice((*byte)(c.at(b.first)), b.count)
		}
	}
}
