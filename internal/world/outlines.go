package world

import (
	"bytes"
	"sync/atomic"
	"unsafe"

	"example.com/maid/components"
)

// outlines keeps track of the objects that may have come to lie elsewhere in the world,
// for the index of collisions. That reads its log in the middle of a system, when the
// system may still write through a pointer or a slice that it took before.
type outlines struct {
	log Log // full, and so free of cost, until it is first read

	// What the running system has taken by Edit and Write.
	taken     Log
	edits     [4]edited // the latest
	nextEdit  int
	hasSlices atomic.Bool

	asked, everAsked bool                // the first, in the running system
	subjects         []components.Handle // of the questions since the log was last read

	heads  []components.Handle // scratch: the parents that have changed
	isHead map[components.Handle]bool
}

// edited is a component that Edit has given out.
type edited struct {
	column *Column
	handle components.Handle
	last   []byte // as the last question saw it
}

func (o *outlines) stop() {
	o.log.AddAll()
	o.taken.AddAll()
}

// add lets the log hear of a column, unless that is known to move nothing.
func (o *outlines) add(c *Column) {
	switch c.value(c.zero).Interface().(type) {
	case components.Color, components.Fade, components.LoopColor, components.Clip, components.Depth:
	default:
		if c.drawn != nil {
			c.outlines = &o.log
		}
	}
}

func (o *outlines) noteEdit(c *Column, h components.Handle) {
	o.taken.add(h)
	e := &o.edits[o.nextEdit]
	e.column, e.handle, e.last = c, h, e.last[:0]
	o.nextEdit = (o.nextEdit + 1) % len(o.edits)
}

// noteWrite is safe for concurrent use.
func (o *outlines) noteWrite(handles []components.Handle) {
	o.taken.addEach(handles)
	if !o.hasSlices.Load() {
		o.hasSlices.Store(true)
	}
}

// endSystem makes up for all that a system may have written after its questions.
func (o *outlines) endSystem() {
	if o.asked {
		o.log.addEach(o.taken.Handles())
		if o.taken.All() {
			o.log.AddAll()
		}
	}
	if o.everAsked {
		o.taken.Clear()
	}
	for i := range o.edits {
		o.edits[i].column = nil
	}
	o.hasSlices.Store(false)
	o.asked, o.subjects = false, o.subjects[:0]
}

// AskAbout says that a question is about an object. In a loop over slices, that is
// the one most likely to be moved just before or after.
func (w *Core) AskAbout(h components.Handle) {
	const kept = 4
	if o := &w.outlines; o.hasSlices.Load() {
		o.log.add(h)
		if len(o.subjects) == kept {
			o.subjects = o.subjects[:copy(o.subjects, o.subjects[1:])]
		}
		o.subjects = append(o.subjects, h)
	}
}

// DrainOutlines visits the objects that may have come, gone or come to lie elsewhere since it
// was last called, some perhaps twice. If any may have, it visits none and returns false.
func (w *Core) DrainOutlines(visit func(components.Handle)) (listed bool) {
	o := &w.outlines
	w.tellOfOpenWrites()
	if listed = !o.log.All(); listed {
		w.withDescendants(o.log.Handles(), visit)
	}
	// Placing one object by its handle takes about as long as placing a few in a batch.
	room := max(w.Len()/4-leastRoom, 0)
	o.log.extraRoom, o.taken.extraRoom = room, room
	o.log.Clear()
	o.asked, o.everAsked = true, true
	for _, h := range o.subjects {
		o.log.add(h)
	}
	o.subjects = o.subjects[:0]
	return listed
}

func (w *Core) withDescendants(handles []components.Handle, visit func(components.Handle)) {
	o, parents := &w.outlines, w.currentChildren().first
	if o.isHead == nil {
		o.isHead = map[components.Handle]bool{}
	}
	reach := func(h components.Handle) {
		visit(h)
		if _, isParent := parents[h]; isParent && !o.isHead[h] {
			o.isHead[h], o.heads = true, append(o.heads, h)
		}
	}
	for _, h := range handles {
		reach(h)
	}
	for next := 0; next < len(o.heads); next++ {
		for child := range w.Children(o.heads[next]) {
			reach(child)
		}
	}
	for _, h := range o.heads {
		delete(o.isHead, h)
	}
	o.heads = o.heads[:0]
}

// tellOfOpenWrites must precede a user's question to a cache.
func (w *Core) tellOfOpenWrites() {
	w.tellOfLoops()
	w.tellOfEdits()
}

// tellOfEdits finds what was written through the latest pointers from Edit.
func (w *Core) tellOfEdits() {
	for i := range w.outlines.edits {
		e := &w.outlines.edits[i]
		if e.column == nil {
			continue
		}
		entity, found := w.Order().Find(e.handle)
		if !found || e.column.at(entity) == nil {
			continue
		}
		if now := unsafe.Slice((*byte)(e.column.at(entity)), e.column.size); !bytes.Equal(now, e.last) {
			e.last = append(e.last[:0], now...)
			e.column.tellCaches([]components.Handle{e.handle})
		}
	}
}

// tellOfLoops lets the caches know what the running loops may have written so far, which
// their columns otherwise find only at the end of a batch.
func (w *Core) tellOfLoops() {
	for _, l := range w.queue.running {
		if l.Handles != nil {
			l.tell(l.Row + 1)
		}
	}
}

// tell does so for the first rows of the batch. It cannot go by the copy of the batch,
// since a value that is put back after a question is a change to a cache.
func (l *Loop) tell(rows int) {
	for i := range l.types {
		o := &l.columns[i]
		if o.column.outlines == nil {
			continue
		}
		row := func(n int) []byte {
			return unsafe.Slice((*byte)(unsafe.Add(o.first, uintptr(n)*o.column.size)), o.column.size)
		}
		from := l.told
		if from > 0 && !bytes.Equal(o.last, row(from-1)) { // its visit went on after the question
			from--
		}
		o.column.tellCaches(l.Handles[from:rows])
		o.last = append(o.last[:0], row(rows-1)...)
	}
	l.told = rows
}

// tellCaches is wrote for the logs that are read in the middle of a system.
func (c *Column) tellCaches(handles []components.Handle) {
	for _, h := range handles {
		c.outlines.add(h)
		if c == c.w.parent {
			c.index.add(h)
		}
	}
}
