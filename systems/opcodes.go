package systems

import (
	"io/fs"

	"example.com/maid/ecs"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
)

// Opcodes runs a world's script until it blocks or ends. Each graphics opcode
// edits the world at once. Without a script, it does nothing.
type Opcodes struct{ painter painter }

// Load gives a world the script with this name in fsys, which also holds the
// files that the script names. The world keeps its own size and rules.
func (*Opcodes) Load(w *ecs.World, fsys fs.FS, name string) error {
	src, err := source.OpenFS(fsys, name, source.Options{})
	if err != nil {
		return err
	}
	interpreter.Install(w, src, interpreter.Config{Seed: interpreter.DefaultSeed})
	return nil
}

// Update implements [ecs.System]. An error ends the script, and starts with its place.
func (o *Opcodes) Update(w *ecs.World) error {
	w.Vouch()
	in := interpreter.Of(w)
	if in == nil {
		return nil
	}
	o.painter.attach(w)
	return in.Tick(&o.painter)
}
