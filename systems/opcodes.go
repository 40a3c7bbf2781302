package systems

import (
	"io/fs"

	"example.com/maid/ecs"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world"
)

// Opcodes runs a world's script until it blocks or ends. Each graphics opcode
// edits the world at once. Without a script, it does nothing.
type Opcodes struct{}

// Load gives a world the script with this name in fsys, which also holds the
// files that the script names. The world keeps its own size and rules, and in an
// engine the script runs by that engine's settings.
func (*Opcodes) Load(w *ecs.World, fsys fs.FS, name string) error {
	src, err := source.OpenFS(fsys, name, source.Options{})
	if err != nil {
		return err
	}
	return interpreter.Of(inner(w)).Load(src)
}

// Update implements [ecs.System]. An error ends the script, and starts with its place.
func (*Opcodes) Update(w *ecs.World) error {
	w.Vouch()
	if err := interpreter.Of(inner(w)).Tick(); err != nil {
		return world.PlacedError{Err: err}
	}
	return nil
}
