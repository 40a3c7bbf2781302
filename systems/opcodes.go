package systems

import (
	"io/fs"

	"example.com/maid/ecs"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// Opcodes runs a world's script until it blocks or ends. Each opcode calls a
// service, which edits the world at once. Without a script, it does nothing.
type Opcodes struct{}

// Load gives a world the script with this name in fsys, which also holds the
// files that the script names. The world keeps its own size and rules, and in an
// engine the script runs by that engine's settings.
func (*Opcodes) Load(w *ecs.World, fsys fs.FS, name string) error {
	host := &world.Behind(w).Host
	if host.LoadScript != nil {
		return host.LoadScript(fsys, name)
	}
	src, err := source.OpenFS(fsys, name, source.Options{})
	if err != nil {
		return err
	}
	if host.Painter == nil {
		host.Painter = &painter{world: w}
	}
	_, err = interpreter.Start(w, src, interpreter.Config{Seed: interpreter.DefaultSeed})
	return err
}

// Update implements [ecs.System]. An error ends the script, and starts with its place.
func (*Opcodes) Update(w *ecs.World) (err error) {
	core := world.Behind(w)
	if core.Host.Script == nil {
		return nil
	}
	core.BetweenSystems()
	core.Effort = world.Effort{}
	defer composeAfterEdits(core, core.Edits())
	core.Request, err = core.Host.Script.Tick()
	if !core.Host.Ticks {
		core.Clock.Tick++
	}
	if err != nil {
		return world.PlacedError{Err: err}
	}
	return nil
}

// composeAfterEdits makes the canvas due if there were edits since some count. AGE
// composes after any edit of a script or a channel, whether or not that shows.
func composeAfterEdits(core *world.Core, edits uint64) {
	if core.Edits() != edits {
		core.Stage.Note(stage.ChangedObjects)
	}
}
