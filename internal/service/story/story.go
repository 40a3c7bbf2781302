// Package story carries out the story statements. The text box, its name plate and the buttons are
// objects with Text, Panel and Parent components, which the usual systems lay out and draw.
package story

import (
	"errors"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/nameentry"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
)

// State is all that a story keeps outside its script's variables.
type State struct {
	Begun    bool  `stored:"begun"`
	Answer   int32 `stored:"answer"`   // that the waiting choice will take, from 1, if one was given
	Answered int   `stored:"answered"` // choices so far

	look       Look               `stored:"look"` // as of the last page
	page       page               `stored:"page"`
	held       []page             `stored:"held"`       // unfinished, while callbacks tell pages of their own
	isSpoken   bool               `stored:"isSpoken"`   // the page has a voice
	characters map[string]Speaker `stored:"characters"` // by their names in the script
	choice     choice             `stored:"choice"`
	pictures   []picture          `stored:"pictures"` // from the back
	change     change             `stored:"change"`
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "story" }

// Check refuses a state that would make the service panic.
func (s *State) Check() error {
	valid := s.Answered >= 0 && s.choice.isValid() && s.Answer >= 0 && s.Answer <= s.Options()
	for _, p := range s.pictures {
		valid = valid && raster.HasSlot(p.slot)
	}
	for _, gone := range s.change.leaving {
		valid = valid && raster.HasSlot(gone.slot)
	}
	if !valid {
		return errors.New("the story's state does not add up")
	}
	return nil
}

// Config sets up a [Service].
type Config struct {
	World    *ecs.World
	Dialogue *dialogue.Service
	Graphics *graphics.Service
	Sound    *sound.Service
	Profile  *profile.Profile
	Entry    *nameentry.State
	IsTitled bool // the first script has a story line
	// Choose answers the choices of the run in turn, counting from 1.
	Choose []int
}

// Service is the story of one run.
type Service struct {
	Config
	state *State
	core  *world.Core
}

// New returns a service over a state, which it makes that of a new run.
func New(state *State, c Config) *Service {
	*state = State{}
	return &Service{Config: c, state: state, core: world.Behind(c.World)}
}

// State returns the service's state.
func (s *Service) State() *State { return s.state }

// Start notes that a script is a story. All of a run's scripts tell the same one.
func (s *Service) Start() {
	if !s.state.Begun {
		s.state.Begun = true
		s.Graphics.SetClearing(true, false) // under any rules, since the box is translucent
		s.Dialogue.Settings.Unvoiced = settings.AutoDelay{Base: 1200, PerGlyph: 40}
	}
}

// Erase removes all that the story shows, as a game starts afresh or loads a numbered save.
func (s *Service) Erase() {
	s.close()
	s.closeField()
	s.settle()
	s.hideBox()
	for _, p := range s.state.pictures {
		s.remove(p.shown)
	}
	*s.state = State{Begun: s.state.Begun, characters: s.state.characters, Answered: s.state.Answered}
}

// The keys that switch Skip and Auto.
const (
	SkipKey = components.KeyTab
	AutoKey = components.KeyA
)

// Begin starts a tick with the player's events. Skip and Auto are switched here, and not by the
// window, so that a recording replays them.
func (s *Service) Begin(events []components.Event) {
	if !s.state.Begun || s.state.Options() > 0 || s.Entry.IsField() {
		return
	}
	d := s.Dialogue
	for _, e := range events {
		switch {
		case e.Kind == components.KeyDown && e.Key == SkipKey:
			d.SetSkip(!d.Skip())
		case e.Kind == components.KeyDown && e.Key == AutoKey:
			d.SetAuto(!d.Auto())
		}
	}
}

// isUnseen reports whether nobody sees the run, so that all text fits, and needs no objects.
func (s *Service) isUnseen() bool { return s.core.Host.Omit.Any(world.OmitText) }
