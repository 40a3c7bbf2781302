package interpreter

import (
	"example.com/maid/internal/run/pipeline"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
)

// newInterpreter is the one place where services meet their state and each other.
func newInterpreter(w *world.World, p *pipeline.Pipeline, src *source.Source, c Config) (*Interpreter, error) {
	if c.Warn == nil {
		c.Warn = func(string) {}
	}
	kept := profile.New(world.Resource[profile.State](w), c.Profile, c.Saves.Profile())
	in := &Interpreter{world: w, stage: p.Stage, files: files{src, kept}, warn: c.Warn, observe: c.Observe}
	in.mixing, in.attended = c.Sound, c.Attended
	clips := sound.NewClips(in.files)
	in.mixer = sound.NewMixer(clips)
	in.sound = sound.New(world.Resource[sound.State](w), w.Clock, clips, sound.Config{
		Catalog: src, Warn: c.Warn, OnVoice: in.rememberVoice,
	})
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
		GameVersion: src.Setting("GAMEVERSION"), Boot: src.Boot(), Functions: in.Story.Functions(),
	})
	return in, nil
}
