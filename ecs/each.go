package ecs

import (
	"reflect"
	"slices"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Objects is what [Each] goes through: a *[World], or one [Batch] of it.
type Objects interface{ beginLoop() *loop }

// Each calls visit for every object that has the component A. It records what
// visit changes through the pointer, which is good for that one call. Equal runs
// visit objects in the same order.
//
// visit may use the whole world, and loops may nest. The objects and components
// that it adds or removes come and go, in order, when the outermost loop ends.
// An object that it erases is not visited again.
//
// To use all workers, call Each on the batch that [World.Parallel] gives. visit
// may then call Set, Remove and Erase for its own object, which take effect when
// Parallel returns, and nothing else that touches objects. Call [ColumnOf] beforehand.
func Each[A any, In Objects](in In, visit func(components.Handle, *A)) {
	// As one call, this is small enough for Go to inline, and visit with it.
	func() {
		for l := in.beginLoop().over(reflect.TypeFor[A]()); l.next(); {
			a := columnAt[A](l, 0)
			for i, h := range l.handles {
				if !l.deferred.erases(h) {
					visit(h, &a[i])
				}
			}
		}
	}()
}

// Each2 is [Each] for the objects that have both of two components.
func Each2[A, B any, In Objects](in In, visit func(components.Handle, *A, *B)) {
	func() {
		for l := in.beginLoop().over(reflect.TypeFor[A](), reflect.TypeFor[B]()); l.next(); {
			a, b := columnAt[A](l, 0), columnAt[B](l, 1)
			for i, h := range l.handles {
				if !l.deferred.erases(h) {
					visit(h, &a[i], &b[i])
				}
			}
		}
	}()
}

// Each3 is [Each] for the objects that have all of three components.
func Each3[A, B, C any, In Objects](in In, visit func(components.Handle, *A, *B, *C)) {
	func() {
		l := in.beginLoop().over(reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C]())
		for l.next() {
			a, b, c := columnAt[A](l, 0), columnAt[B](l, 1), columnAt[C](l, 2)
			for i, h := range l.handles {
				if !l.deferred.erases(h) {
					visit(h, &a[i], &b[i], &c[i])
				}
			}
		}
	}()
}

// loop is one call of Each, Each2 or Each3.
type loop struct {
	deferred *deferred
	types    []reflect.Type
	left     []world.Batch
	only     [1]world.Batch

	// Of the batch that is being visited.
	handles []components.Handle
	columns [3]world.Access
}

func (w *World) beginLoop() *loop {
	if w.world.InParallel() {
		panic("ecs: within Parallel, Each goes through the batch and not the world")
	}
	l := w.deferred.begin()
	l.left = w.world.Batches()
	return l
}

func (b Batch) beginLoop() *loop {
	batch := b.batch.Checked()
	l := b.deferred.begin()
	l.only[0] = batch
	l.left = l.only[:]
	return l
}

// over names the components that the loop wants.
func (l *loop) over(types ...reflect.Type) *loop {
	l.types = append(l.types[:0], types...)
	if slices.Contains(l.types, reflect.TypeFor[components.Handle]()) {
		l.deferred.end(l)
		panic("ecs: a handle is no component to loop over; it is visit's first parameter")
	}
	return l
}

// next moves on to a batch that has all the components. After the last, it ends the loop.
func (l *loop) next() bool {
	l.record()
	for len(l.left) > 0 {
		b := l.left[0]
		l.left = l.left[1:]
		if l.open(b) {
			l.watch()
			return true
		}
	}
	l.handles = nil
	l.deferred.end(l)
	return false
}

func (l *loop) open(b world.Batch) bool {
	for i, t := range l.types {
		if !l.columns[i].Open(b, t) {
			return false
		}
	}
	l.handles = b.Handles()
	return true
}

func (l *loop) watch() {
	for i := range l.types {
		l.columns[i].Watch()
	}
}

func (l *loop) record() {
	if l.handles == nil {
		return
	}
	for i := range l.types {
		l.columns[i].Record()
	}
}

func columnAt[T any](l *loop, i int) []T {
	return unsafe.Slice((*T)(l.columns[i].Start), len(l.handles))
}
