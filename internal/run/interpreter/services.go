package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/render/resolve"
	"example.com/maid/internal/run/pipeline"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/saves"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
)

// newInterpreter is the one place where services meet their state and each other.
func newInterpreter(w *world.World, p *pipeline.Pipeline, src *source.Source, c Config) (*Interpreter, error) {
	if c.Warn == nil {
		c.Warn = func(string) {}
	}
	kept := profile.New(world.Resource[profile.State](w), c.Profile, c.Saves.Profile())
	in := &Interpreter{world: w, stage: p.Stage, files: files{src, kept}, warn: c.Warn}
	in.observe, in.reached = c.Observe, c.Reached
	in.mixing = c.Sound
	clips := sound.NewClips(in.files)
	in.mixer = sound.NewMixer(clips)
	in.sound = sound.New(world.Resource[sound.State](w), w.Clock, clips, sound.Config{Catalog: src, Warn: c.Warn})
	in.startDialogue(src, c)
	in.startMovies(p)

	var err error
	in.graphics, err = graphics.New(world.Resource[graphics.State](w), graphics.Config{
		World: w, Stage: p.Stage, Files: in.files, Painter: p, Skipping: in.Dialogue, Movies: in.movies,
		Blank: c.BlankPictures, Pictures: c.Pictures,
	})
	if err != nil {
		return nil, err
	}
	w.Surfaces.Library = graphics.Library{Files: src}
	w.Surfaces.Replaced = in.slotReplaced
	in.setFirstAuto()

	in.startSaves(c.Saves)
	in.handlers = in.allHandlers()
	in.Machine = vm.New(src.Entry(), in, vm.Config{
		State: world.Resource[vm.State](w),
		Seed:  c.Seed, MaxSteps: c.MaxSteps, SkipUnimplemented: c.SkipUnimplemented,
		GameVersion: src.Setting("GAMEVERSION"), Boot: src.Boot(), Functions: in.storyFunctions(),
	})
	return in, nil
}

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
	})
}

// UsedSaves reports whether the last tick has loaded or changed a save on the disk.
func (in *Interpreter) UsedSaves() bool { return in.saves.UsedDisk() }

func (in *Interpreter) slotReplaced(slot components.Slot) {
	in.graphics.SlotReplaced(slot)
	in.movies.Remove(slot)
}
