// Package systems holds the four steps of a tick, in their order:
//
//  1. [Opcodes] runs a script until it blocks.
//  2. [Animate] samples the running channels at the frame's time.
//  3. [Resolve] gives each visible object a [Plan], in handle order.
//  4. [Raster] draws the plans into the canvas, in parallel tiles.
//
// The zero value of each is ready for use, and each can be ticked alone on a
// small world. Package engine schedules all four.
package systems
