package plain

import (
	"bytes"
	"reflect"
	"unsafe"
)

// A game's scripts use a few cells here and there among millions. Copying all of them took 25 ms and 30 MB
// for each snapshot, so a [Value] keeps only those pages of a long slice that are not zero.
const (
	pageBytes   = 4 << 10
	sparseBytes = 256 << 10 // the least that is worth looking at
)

var zeroPage [pageBytes]byte

// sparseSlices are the slices that a copy has left nil, by their addresses in it.
type sparseSlices map[unsafe.Pointer]sparseSlice

type sparseSlice struct {
	length int
	pages  []page
	kept   reflect.Value // the elements of those, end to end
}

// page is some elements of a slice.
type page struct{ from, to int }

// pack is a [sliceCopier] that takes the slices of which at least half is zero.
func (all *sparseSlices) pack(to, from reflect.Value) bool {
	size := int(from.Type().Elem().Size())
	if from.Len()*size < sparseBytes || size > pageBytes || !shapeOf(from.Type().Elem()).flat {
		return false
	}
	memory := unsafe.Slice((*byte)(from.UnsafePointer()), from.Len()*size)
	s, kept := sparseSlice{length: from.Len()}, 0
	for at := 0; at < s.length; at += pageBytes / size {
		p := page{at, min(at+pageBytes/size, s.length)}
		if part := memory[p.from*size : p.to*size]; !bytes.Equal(part, zeroPage[:len(part)]) {
			s.pages, kept = append(s.pages, p), kept+p.to-p.from
		}
		if kept > s.length/2 {
			return false
		}
	}
	s.kept = reflect.MakeSlice(from.Type(), 0, kept)
	for _, p := range s.pages {
		s.kept = reflect.AppendSlice(s.kept, from.Slice(p.from, p.to))
	}
	if *all == nil {
		*all = sparseSlices{}
	}
	(*all)[to.Addr().UnsafePointer()] = s
	return true
}

// unpack is the [sliceCopier] that undoes pack.
func (all sparseSlices) unpack(to, from reflect.Value) bool {
	s, found := all[from.Addr().UnsafePointer()]
	if !found {
		return false
	}
	to.Set(reflect.MakeSlice(to.Type(), s.length, s.length))
	at := 0
	for _, p := range s.pages {
		CopyElements(to.Slice(p.from, p.to), s.kept.Slice(at, at+p.to-p.from))
		at += p.to - p.from
	}
	return true
}

// size returns the bytes of the whole slices.
func (all sparseSlices) size() (size int) {
	for _, s := range all {
		size += s.length * int(s.kept.Type().Elem().Size())
	}
	return size
}
