package world

import (
	"bytes"
	"unsafe"

	"example.com/maid/components"
)

// outlines keeps track of the objects that may have come to lie elsewhere in the world,
// for the index of collisions. That reads its log in the middle of a system, when the
// system may still write through a pointer or a slice that it took before.
type outlines struct {
	log Log // full, and so free of cost, until it is first read

	// What the running system has taken by Edit and Write. Each question looks at the latest of those again.
	taken  Log
	latest [8]openWrite
	next   int

	asked, everAsked bool // the first, in the running system

	heads  []components.Handle // scratch: the parents that have changed
	isHead map[components.Handle]bool
}

// openWrite is some components that a system may still write to.
type openWrite struct {
	column *Column
	batch  Batch

	// As the last question saw them. They are empty before the first.
	handles []components.Handle
	values  []byte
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

// noteWrite is safe for concurrent use. What a worker takes is not written to after a question.
func (o *outlines) noteWrite(c *Column, b Batch) {
	if o.taken.listens() {
		o.taken.addEach(b.Handles())
	}
	if c.w.InParallel() {
		return
	}
	oldest := &o.latest[o.next]
	oldest.close()
	oldest.column, oldest.batch, o.next = c, b, (o.next+1)%len(o.latest)
}

// close tells of all that may have been written since the last question.
func (o *openWrite) close() {
	if len(o.handles) > 0 {
		o.column.tellCaches(o.handles)
	}
	o.column, o.handles, o.values = nil, o.handles[:0], o.values[:0]
}

// tell finds what was written since the last question.
func (o *openWrite) tell() {
	b, holds := o.batch.now()
	if !holds || o.column.at(b.first) == nil {
		o.close()
		return
	}
	values := unsafe.Slice((*byte)(o.column.at(b.first)), int(o.column.size)*b.count)
	if len(o.handles) == 0 {
		o.handles, o.values = append(o.handles, b.Handles()...), append(o.values, values...)
		o.column.tellCaches(o.handles)
		return
	}
	eachDifference(o.values, values, b.Handles(), o.column.tellCaches)
	copy(o.values, values)
}

// eachDifference visits the objects whose components differ in two copies of a column.
func eachDifference(before, now []byte, handles []components.Handle, visit func([]components.Handle)) {
	switch half := len(handles) / 2; {
	case bytes.Equal(before, now):
	case half == 0:
		visit(handles)
	default:
		cut := half * len(now) / len(handles)
		eachDifference(before[:cut], now[:cut], handles[:half], visit)
		eachDifference(before[cut:], now[cut:], handles[half:], visit)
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
	for i := range o.latest {
		o.latest[i].close()
	}
	o.asked = false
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
	for i := range w.outlines.latest {
		if o := &w.outlines.latest[i]; o.column != nil {
			o.tell()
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
