package ecs

import (
	"reflect"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Objects is what [Each] goes through: a *[World], or one [Batch] of it.
type Objects interface{ beginLoop() *world.Loop }

// Each calls visit for every object that has the component A. visit may change the component
// through the pointer, but must not keep the pointer. Equal runs visit objects in the same order.
//
// visit may use the whole world, and loops may nest. Objects and components come and go only when
// the outermost loop ends, in the order in which you asked. An object that you erase is not visited
// again.
//
// To use all workers, call Each with the batch that [World.Parallel] gives. visit may then call
// Set, Remove and Erase for its own object, and must not touch any other. Those calls take effect
// when Parallel returns. Call [ColumnOf] before Parallel.
func Each[A any, In Objects](in In, visit func(components.Handle, *A)) {
	// As one call, this is small enough for Go to inline, and visit with it.
	func() {
		for l := in.beginLoop().Over(reflect.TypeFor[A]()); l.Next(); {
			a := columnAt[A](l, 0)
			for i, h := range l.Handles {
				if !l.Core.Erasing(h) {
					l.Row = i
					visit(h, &a[i])
				}
			}
		}
	}()
}

// Each2 is [Each] for the objects that have both of two components.
func Each2[A, B any, In Objects](in In, visit func(components.Handle, *A, *B)) {
	func() {
		for l := in.beginLoop().Over(reflect.TypeFor[A](), reflect.TypeFor[B]()); l.Next(); {
			a, b := columnAt[A](l, 0), columnAt[B](l, 1)
			for i, h := range l.Handles {
				if !l.Core.Erasing(h) {
					l.Row = i
					visit(h, &a[i], &b[i])
				}
			}
		}
	}()
}

// Each3 is [Each] for the objects that have all of three components.
func Each3[A, B, C any, In Objects](in In, visit func(components.Handle, *A, *B, *C)) {
	func() {
		l := in.beginLoop().Over(reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C]())
		for l.Next() {
			a, b, c := columnAt[A](l, 0), columnAt[B](l, 1), columnAt[C](l, 2)
			for i, h := range l.Handles {
				if !l.Core.Erasing(h) {
					l.Row = i
					visit(h, &a[i], &b[i], &c[i])
				}
			}
		}
	}()
}

func (w *World) beginLoop() *world.Loop { return w.core.BeginLoop() }

func (b Batch) beginLoop() *world.Loop { return b.checked().BeginLoop() }

func columnAt[T any](l *world.Loop, i int) []T {
	return unsafe.Slice((*T)(l.Column(i)), len(l.Handles))
}
