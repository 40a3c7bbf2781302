// Package ecs holds a scene's graphics objects, as entities of an arche world.
//
//   - A [World] has the objects, the surfaces that they show, the camera, the
//     frame clock and the tick's input.
//   - [World.Spawn] makes an object, and [Each], [Each2] and [Each3] loop over
//     those that have some components. [Resource] holds what belongs to none.
//   - [World.Input] tells of keys and buttons, and [World.Delta] of time.
//   - [World.Touching] finds collisions, and [World.DrawInto] draws objects into a slot.
//   - A [Column] reads and writes one component: of one object by its handle, or
//     of a whole [Batch] as a slice. [ColumnOf] gives the column of your own type.
//   - A [Schedule] runs each [System] once a tick.
//
// arche reports no writes, so the World records them, and only what changed is
// drawn again. So a system that changes nothing costs the frame nothing.
package ecs
