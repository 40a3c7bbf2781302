// Package journal records what has changed in a world since it was last
// resolved, which arche does not report.
package journal

import (
	"sync"
	"sync/atomic"

	"example.com/maid/components"
)

// Capacity is the number of changed objects that are listed. Beyond it, going
// over all objects in memory order is about as quick as looking each one up.
const Capacity = 2048

// Origin is the component that tells which instruction last bound an object.
// It is 0 for an object that Go code bound.
type Origin uint32

// Changes are the objects that may have changed.
type Changes struct {
	Touched   []components.Handle // some perhaps twice
	All       bool                // so that Touched is not the whole list
	OnlyMoves bool                // nothing but their places
}

// Journal is the record. The zero value holds no change.
type Journal struct {
	// Origin is given to the objects that are bound from now on.
	Origin Origin

	all     atomic.Bool
	altered atomic.Bool // something has done more than move
	lock    sync.Mutex
	touched []components.Handle

	edits      uint64
	batchEdits atomic.Uint64 // apart, so that single edits need no atomic addition
}

// Touch records an edit of one object. It is not safe for concurrent use.
func (j *Journal) Touch(h components.Handle) {
	j.edits++
	raise(&j.altered)
	repeated := len(j.touched) > 0 && j.touched[len(j.touched)-1] == h
	if !j.all.Load() && !repeated {
		j.list(h)
	}
}

// TouchEach records an edit of each object. It is safe for concurrent use.
func (j *Journal) TouchEach(handles []components.Handle) {
	raise(&j.altered)
	j.MoveEach(handles)
}

// MoveEach is TouchEach for an edit of nothing but the objects' places.
func (j *Journal) MoveEach(handles []components.Handle) {
	j.batchEdits.Add(1)
	if j.all.Load() {
		return
	}
	j.lock.Lock()
	defer j.lock.Unlock()
	j.list(handles...)
}

func (j *Journal) list(handles ...components.Handle) {
	if j.touched == nil {
		j.touched = make([]components.Handle, 0, Capacity)
	}
	if len(j.touched)+len(handles) > Capacity {
		j.all.Store(true)
		return
	}
	j.touched = append(j.touched, handles...)
}

// TouchAll records an edit that bears on any object.
func (j *Journal) TouchAll() {
	j.edits++
	j.Doubt()
}

// Doubt notes that any object may have changed without a record. It is no edit.
func (j *Journal) Doubt() {
	j.all.Store(true)
	j.altered.Store(true)
}

// Edits returns a count that grows with each edit, and is never reset.
func (j *Journal) Edits() uint64 { return j.edits + j.batchEdits.Load() }

// Changes returns what has been recorded or doubted since the last Reset.
func (j *Journal) Changes() Changes {
	return Changes{Touched: j.touched, All: j.all.Load(), OnlyMoves: !j.altered.Load()}
}

// Reset forgets the changes.
func (j *Journal) Reset() {
	j.touched = j.touched[:0]
	j.all.Store(false)
	j.altered.Store(false)
}

func raise(flag *atomic.Bool) {
	if !flag.Load() { // a store would cost twenty loads, and a cache line
		flag.Store(true)
	}
}
