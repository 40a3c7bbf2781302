// Package systems has the six built-in systems. An engine runs them for you, so you need this
// package only to run one alone, or to ask [PlanOf] how an object is drawn. Their order is:
//
//  1. [Opcodes] runs a script until it blocks. Its opcodes set components.
//  2. [Text] lays out each Text and Shape component that has changed.
//  3. [Animate] samples the running channels at the tick's time.
//  4. [Resolve] gives each visible object a [Plan], and lists those from back to front.
//  5. [Raster] draws that list into the canvas, in parallel tiles.
//  6. [Mix] adds up the sounds that play, and moves them on.
//
// They hand their results on through the world, and keep only caches to themselves. So the zero
// value of each is ready for use. [NewSchedule] returns all six, as an engine runs them.
package systems
