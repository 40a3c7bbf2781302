package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/render/resolve"
	"example.com/maid/internal/run/pipeline"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/service/saves"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
)

func (in *Interpreter) startMovies(p *pipeline.Pipeline) {
	in.movies = movie.New(world.Resource[movie.State](in.world), movie.Config{
		World: in.world, Stage: in.stage, Painter: p, Files: in.files, Warn: in.warn,
		Volumes: &world.Resource[sound.State](in.world).Settings,
		Skip:    func() bool { return in.Input.Take(input.Advance) },
		Unseen:  func() bool { return p.Resolver.Drawing == resolve.DrawNothing || in.Machine.Booting() },
	})
}

// startSaves comes after the services whose state it saves.
func (in *Interpreter) startSaves(folder *saves.Folder) {
	in.saves = saves.New(world.Resource[saves.State](in.world), saves.Config{
		Source: in.files.Source, Folder: folder, World: in.world, Graphics: in.graphics,
		Sound: in.sound, SoundState: world.Resource[sound.State](in.world),
		Settings: in.Settings, History: in.History, ReadText: in.ReadText,
		Loaded: in.loaded,
	})
}

// UsedSaves reports whether the last tick has loaded or changed a save on the disk.
func (in *Interpreter) UsedSaves() bool { return in.saves.UsedDisk() }

func (in *Interpreter) loaded(resuming bool) {
	in.movies.RemoveAll()
	if resuming {
		in.Dialogue.Loaded()
		in.stage.Blocks = 0 // the scripts that opened them are gone
	}
}

func (in *Interpreter) slotReplaced(slot components.Slot) {
	in.graphics.SlotReplaced(slot)
	in.movies.Remove(slot)
}
