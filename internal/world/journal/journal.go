// Package journal records what has changed in a world since it was last
// resolved, which arche does not report.
package journal

import (
	"slices"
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

// Journal is the record. The zero value holds no change.
type Journal struct {
	// Origin is given to the objects that are bound from now on.
	Origin Origin

	all     atomic.Bool
	altered atomic.Bool // something has done more than move
	vouched atomic.Bool
	lock    sync.Mutex
	touched []components.Handle
}

// Touch records a change to one object. It is not safe for concurrent use.
func (j *Journal) Touch(h components.Handle) {
	j.Vouch()
	raise(&j.altered)
	switch n := len(j.touched); {
	case j.all.Load() || n > 0 && j.touched[n-1] == h:
	case n == Capacity:
		j.all.Store(true)
	default:
		if j.touched == nil {
			j.touched = make([]components.Handle, 0, Capacity)
		}
		j.touched = append(j.touched, h)
	}
}

// TouchEach records a change to each object. It is safe for concurrent use.
func (j *Journal) TouchEach(handles []components.Handle) {
	raise(&j.altered)
	j.MoveEach(handles)
}

// MoveEach is TouchEach for a change to nothing but the objects' places.
func (j *Journal) MoveEach(handles []components.Handle) {
	j.Vouch()
	if j.all.Load() {
		return
	}
	j.lock.Lock()
	defer j.lock.Unlock()
	if len(j.touched)+len(handles) > Capacity {
		j.all.Store(true)
	} else {
		j.touched = append(slices.Grow(j.touched, Capacity-len(j.touched)), handles...)
	}
}

// TouchAll records that any object may have changed.
func (j *Journal) TouchAll() {
	j.Vouch()
	j.all.Store(true)
	j.altered.Store(true)
}

// Changes returns the changed objects, some perhaps twice, or all = true.
func (j *Journal) Changes() (touched []components.Handle, all bool) {
	return j.touched, j.all.Load()
}

// OnlyMoves reports whether no change was other than a move.
func (j *Journal) OnlyMoves() bool { return !j.altered.Load() }

// Reset forgets the changes.
func (j *Journal) Reset() {
	j.touched = j.touched[:0]
	j.all.Store(false)
	j.altered.Store(false)
}

// Vouch notes that the running system keeps this record.
func (j *Journal) Vouch() { raise(&j.vouched) }

func raise(flag *atomic.Bool) {
	if !flag.Load() { // a store would cost twenty loads, and a cache line
		flag.Store(true)
	}
}

// Vouched reports whether anything was recorded or vouched since the last call.
func (j *Journal) Vouched() bool { return j.vouched.Swap(false) }
