// Package dialogue shows text and waits for the player: layouts and their
// reveal, the text history on screen, Skip and Auto, and hotspots.
//
// Text is painted on a layout's surface all at once. Revealing a glyph binds an
// ordinary object to its part of that surface, so nothing here draws a frame.
package dialogue

import (
	"io"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/world"
)

// Needs is what a [Service] works with. Every field must be set.
type Needs struct {
	World    *ecs.World
	Input    *input.Service
	Settings *settings.Settings
	History  *history.State
	ReadText *history.ReadText
	Voices   Voices
}

// Voices is what dialogue asks of sound.
type Voices interface {
	// Playing tells Auto when to hold a page.
	Playing() bool
	// Replay plays a line of the history again.
	Replay(history.Line) error
}

// Config sets up a [Service]. Any field may be zero.
type Config struct {
	// Scene says that the source is a scene script, whose layout 1 needs no set-up.
	Scene bool
	// Interactive says that there is a player or a recording to wait for.
	Interactive bool
	// Hanging lists the characters of a game's setting JUSTIFYCHAR.
	Hanging string
	// Ruby has a game's settings for ruby.
	Ruby RubySettings
	// Measure lays text out even if the run omits it, for the sake of its [Placement].
	Measure bool
	// Transcript receives each string that is shown, on a line of its own.
	Transcript io.Writer
}

// Service shows the text of one run.
type Service struct {
	Needs
	state      *State
	config     Config
	core       *world.Core
	typesetter *text.Typesetter

	// Scratch space for the string that is being laid out.
	charset  *charset.Charset
	clusters []text.Cluster
	line     []byte
}

// New returns a service over a state, which it makes that of a new run.
func New(state *State, needs Needs, c Config) *Service {
	s := &Service{Needs: needs, state: state, config: c, core: world.Behind(needs.World)}
	s.typesetter = s.core.Host.Typesetter().WithNarrow(func(r rune) bool { return s.charset.Width(r) == 1 })
	*state = State{}
	s.Reset()
	return s
}

// Reset forgets layouts, style and hotspots, as a game starts afresh.
func (s *Service) Reset() {
	old := s.state
	*s.state = State{
		current: 1, style: defaultStyle(), wait: waitState{layout: 1},
		pages: old.pages, auto: old.auto, margins: old.margins, lacking: old.lacking,
	}
	s.ClearHotspots()
	s.History.Paused = false
	for n := range s.state.layouts {
		s.state.layouts[n].number = Layout(n)
	}
	if s.config.Scene {
		s.prepareScene()
	}
}

// Loaded forgets what belonged to the scripts that a saved game has replaced.
func (s *Service) Loaded() {
	s.SuspendWait()
	s.ClearHotspots()
	s.state.hiding = Hiding{}
	s.EndBlock()
	s.state.skip.onReadPage = false
}

// Interactive reports whether waits are for a player.
func (s *Service) Interactive() bool { return s.config.Interactive }

// SetInteractive changes whether waits are for a player, from now on.
func (s *Service) SetInteractive(on bool) { s.config.Interactive = on }

// Begin starts a tick. It comes after the input's Begin, and before the script runs.
func (s *Service) Begin() {
	st := s.state
	st.skip.held, st.skip.control = s.Input.Holding(input.FastForward), s.holdsControl()
	st.skip.on = st.skip.on && s.MaySkip()
	st.skip.stopped = st.wait.active && st.wait.bare && !st.skip.held
	st.wait.voiced = st.wait.voiced || s.Voices.Playing()
	s.runLoops()
}

// What work counts toward the step limit.
const (
	objectSteps   = 50
	RecordSteps   = 50 // of the history
	pixelsPerStep = 16 // of clearing
)

// bind makes an object show a part of a surface.
func (s *Service) bind(by service.Caller, h components.Handle, part components.Surface, x, y int) {
	by.Pay(objectSteps)
	s.core.Origin = by.Origin
	s.World.Draw(h, world.Spanning(part), float32(x), float32(y))
}

// omitsText reports whether text goes to the transcript alone: it is not painted,
// makes no objects and takes no time.
func (s *Service) omitsText() bool { return s.core.Host.Omit.Any(world.OmitText) }

// erase removes some objects of a text. A polygon among them is the script's own.
func (s *Service) erase(handles world.Span) {
	s.core.KeepPolygons(func() { s.core.EraseSpan(handles) }, handles)
}
