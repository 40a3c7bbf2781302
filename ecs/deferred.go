package ecs

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// deferred holds back the changes that would move components in memory, for as
// long as an [Each] has pointers to them.
type deferred struct {
	world *world.World
	loops atomic.Int32

	mutex   sync.Mutex // for the workers of Parallel
	changes []change
	values  map[*world.Untyped]*columnChanges
	spawns  spawnChanges
	running []*loop
	spare   []*loop

	// Outside Parallel, the objects that have changes, and whether the last erases them.
	changed map[components.Handle]bool
	erasing bool
}

// change is something to do to an object. It is no closure, which would be allocated.
type change struct {
	handle components.Handle
	by     applier
	index  int // of what the applier needs to know, in a list of its own
}

type applier interface {
	apply(w *world.World, h components.Handle, index int)
	reset()
}

// active reports whether changes are being held back.
func (d *deferred) active() bool { return d.loops.Load() > 0 }

func (d *deferred) begin() *loop {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.loops.Add(1)
	if len(d.spare) == 0 {
		d.spare = append(d.spare, &loop{deferred: d})
	}
	l := d.spare[len(d.spare)-1]
	d.spare = d.spare[:len(d.spare)-1]
	d.running = append(d.running, l)
	return l
}

func (d *deferred) end(l *loop) {
	d.mutex.Lock()
	d.running = slices.DeleteFunc(d.running, func(other *loop) bool { return other == l })
	d.spare = append(d.spare, l)
	d.mutex.Unlock()
	if d.loops.Add(-1) == 0 && !d.world.InParallel() {
		d.apply()
	}
}

// abandon ends the loops that a panic has left running.
func (d *deferred) abandon() {
	for d.active() {
		l := d.running[0]
		l.left = nil
		l.next()
	}
}

// afterParallel applies what workers have asked for, in an order that does not depend on them.
func (d *deferred) afterParallel(earlier int) {
	slices.SortStableFunc(d.changes[earlier:], func(a, b change) int { return cmp.Compare(a.handle, b.handle) })
	d.applyIfIdle()
}

func (d *deferred) applyIfIdle() {
	if !d.active() && !d.world.InParallel() {
		d.apply()
	}
}

func (d *deferred) apply() {
	for _, c := range d.changes {
		c.by.apply(d.world, c.handle, c.index)
	}
	for _, c := range d.changes {
		c.by.reset()
	}
	d.changes = slices.Delete(d.changes, 0, len(d.changes))
	d.erasing = false
	clear(d.changed)
}

// add queues a change. Within Parallel, the caller holds the mutex.
func (d *deferred) add(c change) {
	d.changes = append(d.changes, c)
	if d.world.InParallel() {
		return
	}
	if d.changed == nil {
		d.changed = map[components.Handle]bool{}
	}
	_, erases := c.by.(erasure)
	d.changed[c.handle] = erases
	d.erasing = d.erasing || erases
}

// erases reports whether an object is only waiting for the loop to end.
func (d *deferred) erases(h components.Handle) bool { return d.erasing && d.changed[h] }

func (d *deferred) erase(h components.Handle) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.add(change{handle: h, by: erasure{}})
}

// eraseSpan erases the objects in a span, and those that are yet to come there.
func (d *deferred) eraseSpan(span world.Span) {
	d.world.RefuseIfParallel()
	for _, c := range d.changes {
		if span.Contains(c.handle) {
			d.erase(c.handle)
		}
	}
	for h := range d.world.Order().From(components.Handle(span.First)) {
		if !span.Contains(h) {
			return
		}
		d.erase(h)
	}
}

// addFunc queues a change to two objects.
func (d *deferred) addFunc(f funcChange, a, b components.Handle) {
	d.world.RefuseIfParallel()
	d.add(change{handle: b, by: f})
	d.changed[a] = d.erases(a) // so that later changes to it wait too
}

type erasure struct{}

func (erasure) apply(w *world.World, h components.Handle, _ int) { w.Erase(h) }
func (erasure) reset()                                           {}

// funcChange is any change that is too rare for its allocation to matter.
type funcChange func()

func (f funcChange) apply(*world.World, components.Handle, int) { f() }
func (funcChange) reset()                                       {}

// without leaves out of some objects those that are only waiting to be erased.
func (d *deferred) without(yield func(components.Handle) bool) func(components.Handle) bool {
	return func(h components.Handle) bool { return d.erases(h) || yield(h) }
}

// spawnChanges are the components of the objects to be spawned.
type spawnChanges struct {
	values []any
	ends   []int // of each object's values
}

func (s *spawnChanges) add(values []any) (index int) {
	s.values = append(s.values, values...)
	s.ends = append(s.ends, len(s.values))
	return len(s.ends) - 1
}

func (s *spawnChanges) apply(w *world.World, h components.Handle, index int) {
	start := 0
	if index > 0 {
		start = s.ends[index-1]
	}
	w.Spawn(h, s.values[start:s.ends[index]])
}

func (s *spawnChanges) reset() {
	clear(s.values)
	s.values, s.ends = s.values[:0], s.ends[:0]
}
