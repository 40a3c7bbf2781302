// Package systems is the engine: the six steps of a tick, in their order.
//
//  1. [Opcodes] runs a script until it blocks. Its opcodes set components.
//  2. [Text] lays out each Text and Shape component that has changed.
//  3. [Animate] samples the running channels at the tick's time.
//  4. [Resolve] gives each visible object a [Plan], and lists those from back to front.
//  5. [Raster] draws that list into the canvas, in parallel tiles.
//  6. [Mix] adds up the sounds that play, and moves them on.
//
// They hand their results on through the world. What a system keeps to itself is a cache,
// so the zero value of each is ready for use, and can be ticked alone on a small world.
// [NewSchedule] returns all six, as an engine runs them.
package systems
