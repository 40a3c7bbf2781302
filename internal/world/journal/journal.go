// Package journal records what has changed in a world since it was last
// resolved, which arche does not report.
package journal

import (
	"sync"
	"sync/atomic"

	"example.com/maid/components"
)

// Beyond some number of changed objects, going over all objects in memory order
// is about as quick as looking each one up.
const (
	leastRoom       = 2048
	objectsPerEntry = 32
)

// Room returns how many changed objects are worth listing, in a world of some size.
func Room(objects int) int { return max(leastRoom, objects/objectsPerEntry) }

// Origin is the component that tells which instruction last bound an object.
// It is 0 for an object that Go code bound.
type Origin uint32

// StoredName names it in a snapshot.
func (*Origin) StoredName() string { return "origin" }

// Changes are the objects that may have changed. Those that came are among them,
// but not those that went.
type Changes struct {
	Touched  []components.Handle // some perhaps twice
	Moved    []components.Handle // in nothing but their places
	All      bool                // so that Touched is not the whole list
	AllMoved bool                // so that Moved is not
}

// Any reports whether there is a change.
func (c Changes) Any() bool { return c.All || c.AllMoved || len(c.Touched)+len(c.Moved) > 0 }

// Journal is the record. The zero value holds no change.
type Journal struct {
	// Origin is given to the objects that are bound from now on.
	Origin Origin

	lock           sync.Mutex
	touched, moved list
	objects        int // at the last reset

	edits      uint64
	batchEdits atomic.Uint64 // apart, so that single edits need no atomic addition
}

// list is some handles, or else all.
type list struct {
	handles []components.Handle
	all     atomic.Bool
}

func (l *list) add(room int, handles ...components.Handle) {
	if len(l.handles)+len(handles) > room {
		l.all.Store(true)
		return
	}
	if l.handles == nil {
		l.handles = make([]components.Handle, 0, room)
	}
	l.handles = append(l.handles, handles...)
}

func (l *list) reset() {
	l.handles = l.handles[:0]
	l.all.Store(false)
}

// Touch records an edit of one object. It is not safe for concurrent use.
func (j *Journal) Touch(h components.Handle) {
	j.edits++
	l := &j.touched
	repeated := len(l.handles) > 0 && l.handles[len(l.handles)-1] == h
	if !l.all.Load() && !repeated {
		l.add(Room(j.objects), h)
	}
}

// TouchEach records an edit of each object. It is safe for concurrent use.
func (j *Journal) TouchEach(handles []components.Handle) {
	j.addEach(&j.touched, Room(j.objects), handles)
}

// MoveEach is TouchEach for an edit of nothing but the objects' places. Moving
// all objects is so quick that few are worth listing.
func (j *Journal) MoveEach(handles []components.Handle) { j.addEach(&j.moved, leastRoom, handles) }

func (j *Journal) addEach(l *list, room int, handles []components.Handle) {
	j.batchEdits.Add(1)
	if l.all.Load() {
		return
	}
	j.lock.Lock()
	defer j.lock.Unlock()
	l.add(room, handles...)
}

// Note records an edit that Resolve finds by itself: an object's going, or the camera's.
func (j *Journal) Note() { j.edits++ }

// Doubt notes that any object may have changed without a record. It is no edit.
func (j *Journal) Doubt() { j.touched.all.Store(true) }

// Edits returns a count that grows with each edit, and is never reset.
func (j *Journal) Edits() uint64 { return j.edits + j.batchEdits.Load() }

// Changes returns what has been recorded or doubted since the last Reset.
func (j *Journal) Changes() Changes {
	return Changes{j.touched.handles, j.moved.handles, j.touched.all.Load(), j.moved.all.Load()}
}

// HoldsAll reports whether no further move could add to the record or, without
// onlyMoves, no edit at all. It is safe for concurrent use.
func (j *Journal) HoldsAll(onlyMoves bool) bool {
	return j.touched.all.Load() || onlyMoves && j.moved.all.Load()
}

// Reset forgets the changes, in a world that now has so many objects.
func (j *Journal) Reset(objects int) {
	j.touched.reset()
	j.moved.reset()
	j.objects = objects
}
