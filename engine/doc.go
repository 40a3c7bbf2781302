// Package engine is maid's front door: it loads a scene or lets you build one,
// takes input, steps, and gives you each frame's exact pixels.
//
//   - [Open] and [OpenFS] load a scene script, a listing, a compiled script or a
//     game. [New] starts from an empty world.
//   - [Engine.World] has the objects and surfaces: see packages ecs and components.
//   - [Engine.AddSystem] puts your own code into each tick.
//   - [Engine.Feed], [Engine.Step] and [Engine.Frame] are the game loop.
//   - [Engine.Record], [Engine.Replay] and [Engine.Snapshot] repeat and rewind a run.
//   - [Engine.Save] and [Engine.Load] keep a whole game in numbered slots.
//
// The package links no display or sound library. Package engine/window shows an
// engine in a window, engine/tiled loads maps, and engine/enginetest compares frames with golden files.
package engine
