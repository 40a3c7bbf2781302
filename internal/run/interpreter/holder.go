package interpreter

import (
	"example.com/maid/internal/run/pipeline"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world"
)

// Holder holds a world's script, if it has one, and the settings for any that it is given.
type Holder struct {
	world.Machinery

	Config Config
	Script *Interpreter
	Mute   Mute
	// Clocked says that a tick loop moves the clock. Otherwise each Tick is the next.
	Clocked bool

	world    *world.World
	pipeline *pipeline.Pipeline
}

// Of returns a world's holder, which it makes at the first call.
func Of(w *world.World) *Holder {
	h := world.Resource[Holder](w)
	if h.world == nil {
		*h = Holder{Config: Config{Seed: DefaultSeed}, world: w, pipeline: pipeline.Of(w)}
	}
	return h
}

// Load makes a source the world's script.
func (h *Holder) Load(src *source.Source) (err error) {
	h.Script, err = newInterpreter(h.world, h.pipeline, src, h.mutable(h.Config))
	return err
}

// Tick runs the script, if there is one, until it blocks or ends.
func (h *Holder) Tick() error {
	if h.Script == nil {
		return nil
	}
	h.applyMute()
	err := h.pipeline.Opcodes(h.Script)
	if !h.Clocked {
		h.world.Clock.Tick++
	}
	return err
}
