package world

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

func (w *World) isPlace(id arche.ID) bool { return id == w.Transform.id || id == w.LoopTranslate.id }

// noteWrites records an edit of one component of some objects. It is safe for concurrent use.
func (w *World) noteWrites(id arche.ID, handles []components.Handle) {
	switch {
	case w.isPlace(id):
		w.Journal.MoveEach(handles)
	case w.drawn.Get(id):
		w.Journal.TouchEach(handles)
	default:
		w.Journal.MoveEach(nil) // an edit, but of nothing that is drawn
	}
}

// Access is one column of a batch, open to code that may or may not write to it.
// Which it did shows by comparing with a copy, at far less than the cost of
// resolving the objects. Each goroutine needs its own Access.
type Access struct {
	Start unsafe.Pointer

	batch  Batch
	id     arche.ID
	size   int    // of a component
	before []byte // empty if no write could add to the journal
}

// Open finds the column of a type, and reports whether the batch has one.
func (a *Access) Open(b Batch, t reflect.Type) bool {
	kind := b.archetype
	if kind == nil {
		kind = b.w.archetypeOf(b.first)
	}
	at := slices.Index(kind.types, t)
	if at < 0 {
		return false
	}
	a.batch, a.id, a.size = b, kind.ids[at], int(t.Size())
	a.Start = b.w.arche.GetUnchecked(b.first, a.id)
	return true
}

func (a *Access) bytes() []byte { return unsafe.Slice((*byte)(a.Start), a.size*a.batch.count) }

// Watch must precede the writes.
func (a *Access) Watch() {
	w := a.batch.w
	a.before = a.before[:0]
	if w.drawn.Get(a.id) && !w.Journal.HoldsAll(w.isPlace(a.id)) {
		a.before = append(a.before, a.bytes()...)
	}
}

// Record notes in the journal what was written since Watch.
func (a *Access) Record() {
	const rowsAtOnce = 16
	w, now := a.batch.w, a.bytes()
	if len(a.before) == 0 || bytes.Equal(a.before, now) {
		w.Journal.MoveEach(nil) // so that the system counts as having told what it did
		return
	}
	before := a.before
	for handles := range slices.Chunk(a.batch.Handles(), rowsAtOnce) {
		length := len(handles) * a.size
		if !bytes.Equal(before[:length], now[:length]) {
			w.noteWrites(a.id, handles)
		}
		before, now = before[length:], now[length:]
	}
}
