package plain

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// link is the place in a block of a slice or a map that is still encoded.
type link struct {
	block          *linkedBlock
	offset, length int
}

// linkedBlock is shared memory that some encoded values have yet to join.
type linkedBlock struct {
	memory reflect.Value // none until one of its values has a type
	length int           // that the links need
	filled []bool        // the elements that a value has brought, and the program may have changed since
}

// linkEncoded gives each encoded value its links, and returns their blocks. room has the
// elements that each block's other values hold, which bounds what a damaged file can ask for.
func (s Sharing) linkEncoded(roots Roots, room map[int]int) map[int]*linkedBlock {
	var paths []string
	blocks := map[int]*linkedBlock{}
	w := walker{withPaths: true, visitEncoded: func(path []byte, e *Encoded) {
		if paths == nil {
			paths = slices.Sorted(maps.Keys(s))
		}
		first, _ := slices.BinarySearch(paths, string(path))
		for _, whole := range paths[first:] {
			within, found := strings.CutPrefix(whole, string(path))
			if !found || within > "0" { // which follows the slash
				break
			}
			share := s[whole]
			if within != "" && within[0] != '/' || share.Offset < 0 || uint(share.Length) > uint(len(e.data)) {
				continue
			}
			if e.links == nil {
				e.links = map[string]link{}
			}
			if blocks[share.Block] == nil {
				blocks[share.Block] = new(linkedBlock)
			}
			e.links[within] = link{blocks[share.Block], share.Offset, share.Length}
			room[share.Block] += share.Length
		}
	}}
	w.walkAll(roots)
	for _, share := range s {
		if b := blocks[share.Block]; b != nil && uint(share.Offset) <= uint(room[share.Block]) &&
			uint(share.Length) <= uint(room[share.Block]) {
			b.length = max(b.length, share.Offset+share.Length)
		}
	}
	return blocks
}

// hold makes a slice or a map the block's memory.
func (b *linkedBlock) hold(memory reflect.Value) {
	if b.memory = memory; memory.Kind() == reflect.Slice {
		b.filled = make([]bool, memory.Len())
	}
}

// share points the slices and maps of a value that has just been decoded at their blocks.
func (e *Encoded) share(decoded reflect.Value) {
	if len(e.links) == 0 {
		return
	}
	w := walker{withPaths: true, writes: true, visit: func(path []byte, v reflect.Value) {
		if l, linked := e.links[string(path)]; linked {
			l.join(v)
		}
	}}
	w.walk(decoded)
}

func (l link) join(v reflect.Value) {
	b := l.block
	switch {
	case b.memory.IsValid():
	case v.Kind() == reflect.Map:
		b.hold(detached(v))
	default:
		b.hold(reflect.MakeSlice(v.Type(), b.length, b.length))
	}
	switch {
	case b.memory.Kind() != v.Kind() || !b.memory.CanConvert(v.Type()):
	case v.Kind() == reflect.Map:
		v.Set(b.memory.Convert(v.Type()))
	case l.offset <= b.memory.Len()-v.Len():
		part := b.memory.Slice3(l.offset, l.offset+v.Len(), l.offset+v.Len()).Convert(v.Type())
		for i := range v.Len() {
			if !b.filled[l.offset+i] {
				b.filled[l.offset+i] = true
				part.Index(i).Set(v.Index(i))
			}
		}
		v.Set(part)
	}
}

// extent returns where the slice or the map would lie if it were decoded.
func (l link) extent() extent {
	e := extent{element: 1, length: l.length}
	switch memory := l.block.memory; {
	case !memory.IsValid():
		e.space, e.from = uintptr(unsafe.Pointer(l.block)), uintptr(1+l.offset)
	case memory.Kind() == reflect.Map:
		e.from = memory.Pointer()
	case l.offset <= memory.Len()-l.length:
		e.element = memory.Type().Elem().Size()
		e.from = memory.Pointer() + uintptr(l.offset)*e.element
	}
	e.to = e.from + e.element*uintptr(max(l.length, 1))
	return e
}
