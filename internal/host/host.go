// Package host joins a script to a world: it gives the VM its files, and hands
// each opcode to the service that runs it.
package host

import (
	"io"
	"maps"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/audio"
	"example.com/maid/internal/dialogue"
	"example.com/maid/internal/graphics"
	"example.com/maid/internal/opcode"
	"example.com/maid/internal/profile"
	"example.com/maid/internal/program"
	"example.com/maid/internal/source"
	"example.com/maid/internal/stage"
	"example.com/maid/internal/text"
	"example.com/maid/internal/vm"
)

// DefaultSeed is the random generator's first state, unless another is given.
const DefaultSeed = 1

// Config sets up a [Host]. Any field may be zero.
type Config struct {
	FPS               int
	Seed              uint32
	MaxSteps          int64
	SkipUnimplemented bool
	Font              *text.Font
	Profile           *profile.Profile
	Interactive       bool // there is a player or a recording to wait for
	Sound             bool // mix it
	Skim              bool // see dialogue.Config
	Transcript        io.Writer
	Warn              func(string)
}

// Host is one run of a script.
type Host struct {
	Machine  *vm.Machine
	Dialogue *dialogue.Service
	Sound    []audio.Frame // of the last tick

	world    *ecs.World
	stage    *stage.Stage
	files    files
	graphics *graphics.Service
	player   *audio.Player
	handlers vm.Handlers
	warn     func(string)
}

// Install makes a source the script of a world.
func Install(w *ecs.World, src *source.Source, c Config) *Host {
	if c.Warn == nil {
		c.Warn = func(string) {}
	}
	if c.Profile == nil {
		c.Profile = profile.New()
	}
	h := ecs.Resource[Host](w)
	*h = Host{world: w, stage: stage.Of(w), files: files{src, c.Profile}, handlers: c.Profile.Handlers(), warn: c.Warn}
	h.player = audio.NewPlayer(h.files, audio.Config{FPS: c.FPS, Mix: c.Sound, Warn: c.Warn})
	h.Dialogue = dialogue.New(w, dialogue.Config{
		Scene: src.Kind() == source.Scene, Interactive: c.Interactive, ClickOnRelease: isOn(src.Setting("CLICKONUP")), Skim: c.Skim,
		Font: c.Font, Transcript: c.Transcript, VoicePlaying: h.player.VoicePlaying, Read: h.files.Read,
	})
	h.graphics = graphics.New(w, h.files, h.Dialogue.FastForward)
	for _, service := range []vm.Handlers{h.player.Handlers(), h.Dialogue.Handlers(), h.graphics.Handlers()} {
		maps.Copy(h.handlers, service)
	}
	h.setFirstAuto()
	h.Machine = vm.New(src.Entry(), h, vm.Config{Seed: c.Seed, MaxSteps: c.MaxSteps, SkipUnimplemented: c.SkipUnimplemented, Boot: src.Boot()})
	return h
}

func isOn(setting string) bool { return setting != "" && setting != "0" }

func (h *Host) setFirstAuto() {
	h.stage.Auto = h.stage.Rules.GamesDrawOn || h.files.Kind() != source.Game
}

// Of returns a world's host, or nil if it has no script.
func Of(w *ecs.World) *Host {
	if h := ecs.Resource[Host](w); h.Machine != nil {
		return h
	}
	return nil
}

// Attend tells the script's services that a player watches and listens.
func (h *Host) Attend() {
	h.Dialogue.SetInteractive(true)
	h.player.StartMixing()
}

// Tick runs the script with the world's events, until it blocks or ends.
func (h *Host) Tick(painter graphics.Painter) error {
	h.Dialogue.Begin(h.world.Events())
	h.graphics.Begin(painter)
	err := h.Machine.Run()
	h.graphics.End()
	h.stage.Paused = h.Machine.InTimedWait()
	h.Sound = h.player.Tick(audio.Moment{FastForward: h.FastForward(), Held: h.stage.Blocks > 0 && !h.stage.Presented})
	return err
}

// Handler implements [vm.Host].
func (h *Host) Handler(code opcode.Code) vm.Handler { return h.handlers[code] }

// Script implements [vm.Host].
func (h *Host) Script(r vm.Resource) (*program.Program, error) {
	p, err := h.files.Script(r)
	h.files.mark(r, err)
	return p, err
}

// Packs implements [vm.Host].
func (h *Host) Packs() []int { return h.files.Packs() }

// Now implements [vm.Host].
func (h *Host) Now() components.Millis { return h.world.Now() }

// FastForward implements [vm.Host].
func (h *Host) FastForward() bool { return h.Dialogue.FastForward() }

// Pressed implements [vm.Host].
func (h *Host) Pressed() bool { return h.Dialogue.Pressed() }

// Warn implements [vm.Host].
func (h *Host) Warn(message string) { h.warn(message) }

// Restart implements [vm.Host].
func (h *Host) Restart() {
	h.graphics.Reset()
	h.Dialogue.Reset()
	h.setFirstAuto()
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
