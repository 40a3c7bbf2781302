package interpreter

import (
	"io"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/saves"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// Start gives a world a script. It is the one place where services meet their state and each other.
func Start(w *ecs.World, src *source.Source, c Config) (*Interpreter, error) {
	core := world.Behind(w)
	c.Warn = core.Host.Warn
	if c.Transcript != nil {
		c.Transcript = transcript{c.Transcript, &core.Host}
	}
	kept := profile.New(ecs.Resource[profile.State](w), c.Profile, c.Saves.Profile())
	in := &Interpreter{world: w, core: core, stage: core.Stage, files: files{src, kept}, warn: c.Warn}
	in.observe, in.reached = c.Observe, c.Reached
	clips := sound.NewLibrary(in.files)
	if core.Host.Omit.Any(world.OmitPictures) {
		clips.MaxBytes = 2 << 20 // nobody hears such a run, and many may go on at once
	}
	in.sound = sound.New(ecs.Resource[sound.State](w), in.core.Clock, clips, sound.Config{Catalog: src, Warn: c.Warn})
	in.startDialogue(src, c)
	in.startMovies()

	var err error
	in.graphics, err = graphics.New(ecs.Resource[graphics.State](w), graphics.Config{
		World: w, Files: in.files, Skipping: in.Dialogue, Movies: in.movies,
		Pictures: c.Pictures, WillLoad: c.WillLoad,
	})
	if err != nil {
		return nil, err
	}
	core.Surfaces.Library = graphics.Library{Files: src, Pictures: c.Pictures}
	core.Surfaces.Replaced = in.slotReplaced
	in.setFirstAuto()

	in.Story = story.New(ecs.Resource[story.State](w), story.Config{
		World: w, Dialogue: in.Dialogue, Graphics: in.graphics, Sound: in.sound, Profile: kept, Choose: c.Choose,
		Entry: in.NameEntry, IsTitled: src.Entry().Title.Name != "",
	})
	core.Host.Read = func(name string) ([]byte, error) { return src.Read(src.Entry().Asset(name)) }
	in.startSaves(c.Saves)
	in.handlers = in.allHandlers()
	in.Machine = vm.New(src.Entry(), in, vm.Config{
		State: ecs.Resource[vm.State](w),
		Seed:  c.Seed, MaxSteps: c.MaxSteps, SkipUnimplemented: c.SkipUnimplemented,
		GameVersion: src.Setting("GAMEVERSION"), Boot: src.Boot(), Globals: c.Globals,
	})
	core.Host.Script = in
	return in, nil
}

// transcript passes on what is written, unless the host omits it.
type transcript struct {
	io.Writer
	host *world.Host
}

func (t transcript) Write(p []byte) (int, error) {
	if t.host.Omit.Any(world.OmitTranscript) {
		return len(p), nil
	}
	return t.Writer.Write(p)
}

func (in *Interpreter) startMovies() {
	in.movies = movie.New(ecs.Resource[movie.State](in.world), movie.Config{
		World: in.core, Stage: in.stage, Painter: in.core.Host.Painter, Files: in.files, Warn: in.warn,
		Volumes: &ecs.Resource[sound.State](in.world).Settings,
		Skip:    func() bool { return in.Input.Take(input.Advance) },
		Unseen:  func() bool { return in.core.Host.Omit.Any(world.OmitDrawing) || in.Machine.Booting() },
	})
}

// startSaves comes after the services whose state it saves.
func (in *Interpreter) startSaves(folder *saves.Folder) {
	in.saves = saves.New(ecs.Resource[saves.State](in.world), saves.Config{
		Source: in.files.Source, Folder: folder, World: in.world, Graphics: in.graphics, Story: in.Story,
		Sound: in.sound, SoundState: ecs.Resource[sound.State](in.world),
		Settings: in.Settings, History: in.History, ReadText: in.ReadText,
	})
}

// UsedSaves reports whether the last tick has loaded or changed a save on the disk.
func (in *Interpreter) UsedSaves() bool { return in.saves.UsedDisk() }

func (in *Interpreter) slotReplaced(slot components.Slot) {
	in.graphics.SlotReplaced(slot)
	in.movies.Remove(slot)
}
