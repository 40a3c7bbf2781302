package world

import (
	"reflect"
	"unsafe"
)

// View reads many columns of a batch at once, into a struct T whose fields are
// slices of components. Those that the batch lacks become nil.
type View[T any] struct{ *view }

type view struct{ columns []*Column } // by field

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
		v.columns = append(v.columns, w.Column(field.Type.Elem()))
	}
	return v
}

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
