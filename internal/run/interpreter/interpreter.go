// Package interpreter joins a script to a world: it gives the VM its files, and hands
// each opcode to the service that runs it.
package interpreter

import (
	"io"
	"strings"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/region"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world/stage"
)

// DefaultSeed is the random generator's first state, unless another is given.
const DefaultSeed = 1

// Config sets up a [Interpreter]. Any field may be zero.
type Config struct {
	FPS               int
	Seed              uint32
	MaxSteps          int64
	SkipUnimplemented bool
	Fonts             text.Fonts
	Profile           *profile.File
	Interactive       bool // there is a player or a recording to wait for
	Sound             bool // mix it
	Skim              bool // see dialogue.Config
	Transcript        io.Writer
	Warn              func(string)
}

// Interpreter is one run of a script.
type Interpreter struct {
	Machine  *vm.Machine
	Dialogue *dialogue.Service
	Sound    []sound.Frame // of the last tick

	world    *ecs.World
	stage    *stage.Stage
	files    files
	graphics *graphics.Service
	player   *sound.Player
	handlers vm.Handlers
	warn     func(string)
}

// Install makes a source the script of a world.
func Install(w *ecs.World, src *source.Source, c Config) *Interpreter {
	if c.Warn == nil {
		c.Warn = func(string) {}
	}
	kept := profile.New(ecs.Resource[profile.State](w), c.Profile)
	in := ecs.Resource[Interpreter](w)
	*in = Interpreter{world: w, stage: stage.Of(w), files: files{src, kept}, handlers: kept.Handlers(), warn: c.Warn}
	in.player = sound.NewPlayer(in.files, sound.Config{FPS: c.FPS, Mix: c.Sound, Warn: c.Warn})
	in.Dialogue = dialogue.New(w, dialogue.Config{
		Scene: src.Kind() == source.Scene, Interactive: c.Interactive, ClickOnRelease: isOn(src.Setting("CLICKONUP")), Skim: c.Skim,
		Hanging: strings.Join(src.Settings("JUSTIFYCHAR"), ""), RaiseRuby: src.Setting("RUBYSHIFTMODE") == "2",
		Fonts: withGameFont(c.Fonts, src, c.Warn), Transcript: c.Transcript, VoicePlaying: in.player.VoicePlaying, Read: in.files.Read,
	})
	in.graphics = graphics.New(w, in.files, in.Dialogue.FastForward)
	in.handlers = vm.Join(
		in.handlers, in.player.Handlers(), in.Dialogue.Handlers(), in.graphics.Handlers(), region.Handlers(),
	)
	in.setFirstAuto()
	in.Machine = vm.New(src.Entry(), in, vm.Config{
		Seed: c.Seed, MaxSteps: c.MaxSteps, SkipUnimplemented: c.SkipUnimplemented,
		GameVersion: src.Setting("GAMEVERSION"), Boot: src.Boot(),
	})
	return in
}

func isOn(setting string) bool { return setting != "" && setting != "0" }

func (in *Interpreter) setFirstAuto() {
	in.stage.Auto = in.stage.Rules.GamesDrawOn || in.files.Kind() != source.Game
}

// Of returns a world's interpreter, or nil if it has no script.
func Of(w *ecs.World) *Interpreter {
	if in := ecs.Resource[Interpreter](w); in.Machine != nil {
		return in
	}
	return nil
}

// Attend tells the script's services that a player watches and listens.
func (in *Interpreter) Attend() {
	in.Dialogue.SetInteractive(true)
	in.player.StartMixing()
}

// Tick runs the script with the world's events, until it blocks or ends.
func (in *Interpreter) Tick(painter graphics.Painter) error {
	in.Dialogue.Begin(in.world.Events())
	in.graphics.Begin(painter)
	err := in.Machine.Run()
	in.graphics.End()
	in.stage.Paused = in.Machine.InTimedWait()
	in.Sound = in.player.Tick(sound.Moment{FastForward: in.FastForward(), Held: in.stage.Blocks > 0 && !in.stage.Presented})
	return err
}

// Handler implements [vm.Host].
func (in *Interpreter) Handler(code opcode.Code) vm.Handler { return in.handlers[code] }

// Script implements [vm.Host].
func (in *Interpreter) Script(r vm.Resource) (*program.Program, error) {
	p, err := in.files.Script(r)
	in.files.mark(r, err)
	return p, err
}

// Packs implements [vm.Host].
func (in *Interpreter) Packs() []int { return in.files.Packs() }

// Now implements [vm.Host].
func (in *Interpreter) Now() components.Millis { return in.world.Now() }

// FastForward implements [vm.Host].
func (in *Interpreter) FastForward() bool { return in.Dialogue.FastForward() }

// Pressed implements [vm.Host].
func (in *Interpreter) Pressed() bool { return in.Dialogue.Pressed() }

// Warn implements [vm.Host].
func (in *Interpreter) Warn(message string) { in.warn(message) }

// Restart implements [vm.Host].
func (in *Interpreter) Restart() {
	in.graphics.Reset()
	in.Dialogue.Reset()
	in.setFirstAuto()
}

// files is a source that tells the profile which files were opened.
type files struct {
	*source.Source
	profile *profile.Profile
}

func (f files) Read(r program.Resource) ([]byte, error) {
	data, err := f.Source.Read(r)
	f.mark(r, err)
	return data, err
}

func (f files) mark(r program.Resource, err error) {
	if err == nil {
		f.profile.MarkOpened(r)
	}
}
