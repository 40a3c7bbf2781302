package plain

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"strconv"
)

// Roots yields addressable values or slices, each under a name of its own.
type Roots iter.Seq2[string, reflect.Value]

// Sharing says which slices and maps share their memory, which copies do not. It
// goes by their paths: the name of a root, and then the fields, indexes and keys.
type Sharing map[string]Share

// Share is the place of a slice in a block of memory. A map is a whole block.
type Share struct {
	Block  int `cbor:"block"`
	Offset int `cbor:"offset"` // in elements
	Length int `cbor:"length"` // likewise, and 0 for a map
}

// extent is the memory of one slice, or the address of a map.
type extent struct {
	space    uintptr // 0, or else it tells apart the blocks that have no memory yet
	from, to uintptr
	length   int
	path     string
	element  uintptr // its size
}

// FindSharing returns what some values share. It builds no path unless there is something.
func FindSharing(roots Roots) Sharing {
	if len(sharesAmong(extentsOf(roots, false))) == 0 {
		return nil
	}
	return sharesAmong(extentsOf(roots, true))
}

func extentsOf(roots Roots, withPaths bool) (all []extent) {
	add := func(e extent) {
		if e.from != 0 && e.to > e.from {
			all = append(all, e)
		}
	}
	w := walker{withPaths: withPaths, visit: func(path []byte, v reflect.Value) {
		e := extent{from: v.Pointer(), to: v.Pointer() + 1, path: string(path), element: 1}
		if v.Kind() == reflect.Slice {
			e.element, e.length = v.Type().Elem().Size(), v.Len()
			e.to = e.from + e.element*uintptr(v.Len())
		}
		add(e)
	}}
	w.visitEncoded = func(path []byte, encoded *Encoded) {
		for within, l := range encoded.links {
			e := l.extent()
			e.path = string(path) + within
			add(e)
		}
	}
	w.walkAll(roots)
	return all
}

// sharesAmong numbers the blocks by their first paths, since addresses differ from run to run.
func sharesAmong(all []extent) Sharing {
	slices.SortFunc(all, func(a, b extent) int { return cmp.Or(cmp.Compare(a.space, b.space), cmp.Compare(a.from, b.from)) })
	var blocks [][]extent
	for len(all) > 0 {
		n, end := 1, all[0].to
		for ; n < len(all) && all[n].space == all[0].space && all[n].from < end; n++ {
			end = max(end, all[n].to)
		}
		if n > 1 {
			blocks = append(blocks, all[:n])
		}
		all = all[n:]
	}
	byPath := func(a, b extent) int { return cmp.Compare(a.path, b.path) }
	slices.SortFunc(blocks, func(a, b []extent) int {
		return byPath(slices.MinFunc(a, byPath), slices.MinFunc(b, byPath))
	})
	sharing := Sharing{}
	for i, block := range blocks {
		for _, e := range block {
			sharing[e.path] = Share{i, int((e.from - block[0].from) / e.element), e.length}
		}
	}
	return sharing
}

// Restore makes copies of the values share as they did. A block stays in the memory
// of the first slice that spans it, if there is one. Entries that fit nothing are passed over.
// An [Encoded] value joins its blocks when it is decoded.
func (s Sharing) Restore(roots Roots) {
	if len(s) == 0 {
		return
	}
	blocks, room := map[int]reflect.Value{}, map[int]int{}
	each := func(visit func(Share, reflect.Value)) {
		w := walker{withPaths: true, writes: true, visit: func(path []byte, v reflect.Value) {
			if share, shared := s[string(path)]; shared && uint(share.Offset) < math.MaxInt32 {
				visit(share, v)
			}
		}}
		w.walkAll(roots)
	}
	each(func(share Share, v reflect.Value) { room[share.Block] += v.Len() })
	linked := s.linkEncoded(roots, room)
	each(func(share Share, v reflect.Value) {
		block, known := blocks[share.Block]
		switch {
		case v.Kind() == reflect.Map && !known, !known && share.Offset == 0:
			blocks[share.Block] = detached(v)
		case v.Kind() == reflect.Map || share.Offset > room[share.Block]:
		case !known || block.Kind() == reflect.Slice && block.Len() < share.Offset+v.Len():
			blocks[share.Block] = reflect.MakeSlice(v.Type(), share.Offset+v.Len(), share.Offset+v.Len())
		}
	})
	for number, later := range linked {
		if block, known := blocks[number]; known {
			if block.Kind() == reflect.Slice && block.Len() < later.length {
				blocks[number] = reflect.MakeSlice(block.Type(), later.length, later.length)
			}
			later.hold(blocks[number])
		}
	}
	each(func(share Share, v reflect.Value) {
		block, known := blocks[share.Block]
		switch end := share.Offset + v.Len(); {
		case !known || block.Kind() != v.Kind() || !block.CanConvert(v.Type()):
		case v.Kind() == reflect.Map:
			v.Set(block.Convert(v.Type()))
		case end <= block.Len():
			part := block.Slice3(share.Offset, end, end).Convert(v.Type())
			if !reflect.DeepEqual(part.Interface(), v.Interface()) {
				reflect.Copy(part, v)
			}
			v.Set(part)
			for i := share.Offset; i < end && linked[share.Block] != nil; i++ {
				linked[share.Block].filled[i] = true
			}
		}
	})
}

// detached returns a slice or a map that stays the same when its variable is set.
func detached(v reflect.Value) reflect.Value { return reflect.ValueOf(v.Interface()) }

// walker visits each slice and map within some values, before those within it.
type walker struct {
	// Either may be nil.
	visit        func(path []byte, v reflect.Value)
	visitEncoded func(path []byte, e *Encoded)

	withPaths bool
	writes    bool // visit may set them
	path      []byte
}

func (w *walker) walkAll(roots Roots) {
	for name, root := range roots {
		w.path = w.path[:0]
		if w.withPaths {
			w.path = append(w.path, name...)
		}
		switch {
		case root.Type() == reflect.TypeFor[Encoded]() || root.Type() == reflect.TypeFor[[]Encoded]():
			w.walkEncoded(root)
		case w.visit == nil:
		case root.CanAddr():
			w.walk(root)
		default:
			w.walkElements(root)
		}
	}
}

func (w *walker) walkEncoded(root reflect.Value) {
	switch {
	case w.visitEncoded == nil:
	case root.Kind() == reflect.Struct:
		w.visitEncoded(w.path, root.Addr().Interface().(*Encoded))
	default:
		all := root.Interface().([]Encoded)
		for i := range all {
			w.visitEncoded(strconv.AppendInt(append(w.path, '/'), int64(i), 10), &all[i])
		}
	}
}

func (w *walker) walk(v reflect.Value) {
	if shapeOf(v.Type()).flat {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			w.descend(field(v, i), func() string { return FieldName(v.Type().Field(i)) })
		}
	case reflect.Array:
		w.walkElements(v)
	case reflect.Slice:
		w.visit(w.path, v)
		w.walkElements(v)
	case reflect.Map:
		w.visit(w.path, v)
		w.walkEntries(v)
	}
}

func (w *walker) walkElements(v reflect.Value) {
	if shapeOf(v.Type().Elem()).flat {
		return
	}
	for i := range v.Len() {
		w.descend(v.Index(i), func() string { return strconv.Itoa(i) })
	}
}

func (w *walker) walkEntries(m reflect.Value) {
	if shapeOf(m.Type().Elem()).flat {
		return
	}
	key, value := variable(m.Type().Key()), variable(m.Type().Elem())
	for entry := m.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		w.descend(value, func() string { return fmt.Sprintf("%#v", viewAs(shapeOf(key.Type()).twin, key)) })
		if w.writes && key.Equal(key) { // a NaN would make a new entry
			m.SetMapIndex(key, value)
		}
	}
}

func (w *walker) descend(v reflect.Value, step func() string) {
	length := len(w.path)
	if w.withPaths {
		w.path = append(append(w.path, '/'), step()...)
	}
	w.walk(v)
	w.path = w.path[:length]
}
