package world

import (
	"sync"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/world/surface"
)

// Changes tells the systems what has changed, which arche does not. Every write
// goes through its [Column], and that knows which of these logs it belongs in.
type Changes struct {
	Places Log // objects that have only moved
	Looks  Log // objects that came, or changed in any other way that is drawn
	// Unlisted says that an object has gone or the camera was set, since the two were cleared.
	Unlisted bool
	// Relabelled says that a label has changed or gone since then.
	Relabelled bool
	// Pictures is the version that the surfaces had when they were last resolved.
	Pictures surface.Version

	Texts    Log // objects whose Text or Shape came, changed or went
	Surfaces Log // likewise

	edits      uint64
	batchEdits atomic.Uint64 // apart, so that single edits need no atomic addition
}

func (c *Changes) noteUnlisted() {
	c.edits++
	c.Unlisted = true
}

// Edits returns a count that grows with each edit of an object, the camera or a surface.
func (w *Core) Edits() uint64 {
	return w.Changes.edits + w.Changes.batchEdits.Load() + uint64(w.Surfaces.Version())
}

// Drawn returns the changes to what is drawn, after any object that is being made has come.
func (w *Core) Drawn() *Changes {
	w.finishDraft()
	return &w.Changes
}

// ClearDrawn forgets those changes, and returns a bookmark for [Log.IsAt] of Looks.
func (w *Core) ClearDrawn() Bookmark {
	c := &w.Changes
	c.Unlisted, c.Relabelled, c.Looks.extraRoom = false, false, Room(w.Len())-leastRoom
	c.Places.Clear()
	return c.Looks.Clear()
}

// fillLogs notes that anything may have changed.
func (w *Core) fillLogs() {
	c := &w.Changes
	for _, log := range [...]*Log{
		&c.Places, &c.Looks, &c.Texts, &c.Surfaces,
		&w.children.log, &w.Focused.log, &w.Polygons.log, &w.Composites.log, &w.outlines.log,
	} {
		log.AddAll()
	}
}

// Beyond some number of changed objects, going over all objects in memory order
// is about as quick as looking each one up.
const (
	leastRoom       = 2048
	objectsPerEntry = 32
)

// Room returns how many changed objects are worth listing, in a world of some size.
func Room(objects int) int { return max(leastRoom, objects/objectsPerEntry) }

// Log lists some objects, or stands for all once it is full. The zero value is empty.
type Log struct {
	lock      sync.Mutex
	handles   []components.Handle
	all       atomic.Bool
	extraRoom int
	clears    uint64
}

// Handles returns the objects, some perhaps twice. It is not the whole list if All says so.
func (l *Log) Handles() []components.Handle { return l.handles }

// All reports whether any object may be meant. It is safe for concurrent use.
func (l *Log) All() bool { return l.all.Load() }

// Any reports whether the log has something.
func (l *Log) Any() bool { return len(l.handles) > 0 || l.All() }

// AddAll fills the log.
func (l *Log) AddAll() { l.all.Store(true) }

// listens reports whether there is a log, and a write could add to it.
func (l *Log) listens() bool { return l != nil && !l.All() }

func (l *Log) endsWith(h components.Handle) bool {
	return len(l.handles) > 0 && l.handles[len(l.handles)-1] == h
}

func (l *Log) add(h components.Handle) {
	if l.listens() && !l.endsWith(h) {
		l.append(h)
	}
}

// addEach is safe for concurrent use.
func (l *Log) addEach(handles []components.Handle) {
	if l.listens() {
		l.lock.Lock()
		defer l.lock.Unlock()
		l.append(handles...)
	}
}

func (l *Log) append(handles ...components.Handle) {
	room := leastRoom + l.extraRoom
	if len(l.handles)+len(handles) > room {
		l.AddAll()
		return
	}
	if l.handles == nil {
		l.handles = make([]components.Handle, 0, room)
	}
	l.handles = append(l.handles, handles...)
}

// Bookmark is where a reader left a log. The zero value is nowhere.
type Bookmark struct {
	log    *Log
	clears uint64
}

// Clear empties the log, for a reader that has dealt with it.
func (l *Log) Clear() Bookmark {
	l.handles = l.handles[:0]
	l.all.Store(false)
	l.clears++
	return Bookmark{l, l.clears}
}

// IsAt reports whether the log has all that came since a bookmark. It does not if
// another reader has cleared it.
func (l *Log) IsAt(b Bookmark) bool { return b == Bookmark{l, l.clears} }
