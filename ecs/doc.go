// Package ecs holds the [World]: a game's objects, with its pictures, camera, time and input.
//
// A system is a function of the world. This one moves every object that has a Velocity, which is a
// type of your own:
//
//	func move(w *ecs.World) error {
//		ecs.Each2(w, func(_ components.Handle, at *components.Transform, v *Velocity) {
//			at.X += float32(v.X * w.Delta())
//		})
//		return nil
//	}
//
// Start with these:
//
//   - [World.Spawn] makes an object, and [World.Erase] removes one.
//   - A [Column] reads and writes one kind of component. [ColumnOf] gives the column of your own
//     type, and [Resource] holds a value that belongs to no object.
//   - [Each], [Each2] and [Each3] loop over objects. [World.Parallel] uses all processors.
//   - [World.Input] tells what the player does, and [World.Delta] how long a tick is.
//   - [World.Touching] finds collisions, and [World.Pick] what is under the pointer.
//   - [World.LoadImage] and [World.DrawInto] put a picture in a slot.
//
// The world records every change, so that only what has changed is drawn again. It keeps its
// objects in arche: see [World.Arche].
package ecs
