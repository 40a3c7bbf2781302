// Package dialogue runs the opcodes that show text and take input: layouts and
// their reveal, the wait for the player, Skip and Auto, hotspots and menus.
//
// Text is painted on a layout's surface all at once. Revealing a glyph binds an
// ordinary object to its part of that surface, so nothing here draws a frame.
package dialogue

import (
	"io"
	"maps"

	"example.com/maid/components"
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/surface"
)

// Config sets up a [Service]. Any field may be zero.
type Config struct {
	// Scene says that the source is a scene script, whose layout 1 needs no set-up.
	Scene bool
	// Interactive says that there is a player or a recording to wait for.
	Interactive bool
	// ClickOnRelease is a game's setting CLICKONUP.
	ClickOnRelease bool
	// Hanging lists the characters of a game's setting JUSTIFYCHAR.
	Hanging string
	// RaiseRuby says that a game's setting RUBYSHIFTMODE is 2.
	RaiseRuby bool
	// Skim sends text to the transcript alone: it paints nothing, makes no
	// objects and takes no time. It changes the ticks, so it suits only sweeps.
	Skim bool
	// Fonts come before the built-in one.
	Fonts text.Fonts
	// Transcript receives each string that is shown, on a line of its own.
	Transcript io.Writer
	// VoicePlaying tells Auto when to hold a page.
	VoicePlaying func() bool
	// Read returns the file of a pointer image.
	Read func(program.Resource) ([]byte, error)
}

// Service is the state of dialogue and input in one run.
type Service struct {
	config     Config
	world      *world.World
	surfaces   *surface.Store
	journal    *journal.Journal
	input      *input.State
	typesetter *text.Typesetter
	pointers   map[program.Resource]Pointer

	tick     int
	pressed  bool
	pages    int
	read     map[vm.Site]bool // pages that the player has turned
	settings settings.Settings
	history  history.State
	auto     bool
	actions  input.Action // how many a menu dispatches
	margins  margins
	session

	// Of the string that is being laid out.
	charset *charset.Charset
	lacking map[rune]bool // characters that have been warned of
	placed  []text.Cluster
	line    []byte
}

// session is all that a restart resets.
type session struct {
	layouts [maxLayout + 1]layout // 0 stands in for numbers out of range
	current int32
	style   style
	reveal  reveal
	wait    wait
	hiding  hiding
	skip    skip
	spots   hotspots
	menu    menu

	indicatorFollows bool  // the cursor
	autoUncounted    int32 // glyphs of a page
}

// New returns a service that shows its text in w.
func New(w *world.World, c Config) *Service {
	if c.VoicePlaying == nil {
		c.VoicePlaying = func() bool { return false }
	}
	s := &Service{
		config: c, world: w, surfaces: w.Surfaces, journal: &w.Journal,
		input: input.NewState(), pointers: map[program.Resource]Pointer{}, read: map[vm.Site]bool{},
		settings: settings.Default(), actions: 7,
	}
	s.input.ClickOnRelease = c.ClickOnRelease
	s.lacking = map[rune]bool{}
	s.typesetter = text.NewTypesetter(c.Fonts)
	s.typesetter.Narrow = func(r rune) bool { return s.charset.Width(r) == 1 }
	s.Reset()
	return s
}

// Reset forgets layouts, style and callbacks, as a game starts afresh.
func (s *Service) Reset() {
	s.session = session{current: 1, style: defaultStyle(s.settings.GlyphDelay)}
	s.spots.clear()
	s.history.Paused = false
	s.wait.layout = &s.layouts[1]
	for n := range s.layouts {
		s.layouts[n].slot = firstSlot + components.Slot(n)
	}
	if s.config.Scene {
		s.prepareScene()
	}
	s.input.Flush()
	*world.Resource[Pointer](s.world) = Pointer{}
}

// SetInteractive changes whether waits are for a player, from now on.
func (s *Service) SetInteractive(on bool) { s.config.Interactive = on }

// Handlers returns the service's opcodes.
func (s *Service) Handlers() vm.Handlers {
	all := vm.Handlers{}
	for _, group := range []vm.Handlers{
		s.layoutHandlers(), s.labelHandlers(), s.styleHandlers(), s.waitHandlers(), s.indicatorHandlers(),
		s.skipHandlers(), s.hotspotHandlers(), s.menuHandlers(), s.deviceHandlers(), s.historyHandlers(),
		s.revealHandlers(), s.settings.Handlers(s.screenSwitched), s.input.Handlers(),
	} {
		maps.Copy(all, group)
	}
	return all
}

// Begin starts a tick with the player's events. It comes after the world's
// clock is set and before the script runs.
func (s *Service) Begin(events []components.Event) {
	s.tick++
	s.input.Feed(s.world.Now(), events)
	s.pressed = false
	for _, e := range events {
		s.pressed = s.pressed || e.Kind == components.KeyDown || e.Kind == components.ButtonDown
	}
	s.skip.held, s.skip.ended = s.input.Holding(input.FastForward), false
	s.wait.voiced = s.wait.voiced || s.config.VoicePlaying()
	s.skip.ended = s.wait.active && s.wait.bare && !s.skip.held
	s.runLoops()
}

// ClickSkipsEffect uses up a click, if the settings let one end an effect, and
// reports whether there was one.
func (s *Service) ClickSkipsEffect() bool {
	return s.settings.ClickSkipsEffects && s.input.Take(input.Advance)
}

// Pressed reports whether a key or button went down in this tick.
func (s *Service) Pressed() bool { return s.pressed }

// Pages returns how many waits for input have begun. The frame of the tick in
// which it grows shows that page whole.
func (s *Service) Pages() int { return s.pages }

// bind makes an object show a part of a surface, as the running instruction's doing.
func (s *Service) bind(m *vm.Machine, h components.Handle, part components.Surface, x, y int) {
	if m != nil {
		m.Charge(objectSteps)
		s.journal.Origin = journal.Origin(m.Site())
	}
	s.world.Draw(h, part, float32(x), float32(y))
}

// What work counts toward the step limit.
const (
	objectSteps   = 50
	pixelsPerStep = 16 // of clearing
)

func setsFlag(flag *bool) vm.Handler { return vm.Always(func(m *vm.Machine) { *flag = m.Int(0) != 0 }) }

func getsFlag(flag func() bool) vm.Handler {
	return vm.Always(func(m *vm.Machine) { m.SetInt(0, truth(flag())) })
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func (s *Service) screenSwitched(m *vm.Machine) {
	callback := program.Resource{Name: "CALLBACK_WINDOW.BIN"}
	if _, err := s.config.Read(callback); err == nil {
		m.CallScript(callback)
	}
}
