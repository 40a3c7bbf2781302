package mpeg

import (
	"slices"
	"sort"
)

const maxMarks = 1024

// index remembers places from which decoding can start. When it is full it
// forgets every other one, so a longer movie costs longer seeks but no memory.
type index[T any] struct {
	marks []mark[T]
	gap   int64 // a new key must pass the last by more than this
}

type mark[T any] struct {
	key   int64
	place T
}

// add may keep a place. It always keeps the first.
func (x *index[T]) add(key int64, place T) {
	if n := len(x.marks); n > 0 && key-x.marks[n-1].key <= x.gap {
		return
	}
	x.marks = append(x.marks, mark[T]{key, place})
	if len(x.marks) < maxMarks {
		return
	}
	for i := range maxMarks / 2 {
		x.marks[i] = x.marks[2*i]
	}
	x.marks = x.marks[:maxMarks/2]
	x.gap = key / maxMarks
}

// before returns the last mark that is not past key, or else the first.
func (x *index[T]) before(key int64) mark[T] {
	after := sort.Search(len(x.marks), func(i int) bool { return x.marks[i].key > key })
	return x.marks[max(after-1, 0)]
}

// remove forgets a place that has proved useless.
func (x *index[T]) remove(key int64) {
	x.marks = slices.DeleteFunc(x.marks, func(m mark[T]) bool { return m.key == key })
}
