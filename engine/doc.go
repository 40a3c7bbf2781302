// Package engine runs a game or a script. It takes input, steps from tick to tick, and gives you
// each frame's exact pixels:
//
//	e, err := engine.New(engine.Config{})
//	...
//	e.World().Spawn(0, components.Circle(50), components.Transform{X: 400, Y: 300})
//	err = e.Step()
//	frame := e.Frame()
//
// Start with these:
//
//   - [New] starts from an empty world. [Open] and [OpenFS] load a script or an AGE game.
//   - [Engine.World] has the objects: see packages ecs and components.
//   - [Engine.AddSystem] runs your own code in each tick.
//   - [Engine.Feed], [Engine.Step] and [Engine.Frame] are the game loop.
//   - [Engine.Save] and [Engine.Load] keep a whole game in numbered slots.
//   - [Engine.Record], [Engine.Replay] and [Engine.Snapshot] repeat and rewind a run.
//
// The package links no display or sound library. To play a game in a window, use package
// engine/window. Package engine/tiled loads maps, and engine/enginetest compares frames with golden
// files.
package engine
