// Package story is what the story statements of the scene language need beyond the opcodes: the
// canvas's size, the measure of text, and answers to choices. Their prelude calls it as a game calls
// its library of native code. It also gives a story's reader the keys for Skip and Auto.
package story

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/world"
)

// State is all that a story keeps outside its script's variables.
type State struct {
	Begun    bool   `stored:"begun"`
	Options  int32  `stored:"options"`  // of the choice that waits, if one does
	Answer   int32  `stored:"answer"`   // that it will take, from 1, if one was given
	Answered int    `stored:"answered"` // choices so far
	Handles  int32  `stored:"handles"`  // given to pictures so far
	Font     string `stored:"font"`     // the last that it asked for

	hasStyle bool           `stored:"hasStyle"`
	ownStyle dialogue.Style `stored:"ownStyle"` // the script's, while the story has the style
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "story" }

// Check refuses a state that would make the service panic.
func (s *State) Check() error {
	if s.Answered < 0 {
		return errors.New("the count of choices is negative")
	}
	return nil
}

// Config sets up a [Service].
type Config struct {
	World    *ecs.World
	Dialogue *dialogue.Service
	Read     func(program.Asset) ([]byte, error)
	// Choose answers the choices of the run in turn, counting from 1.
	Choose []int
}

// Service is the story of one run.
type Service struct {
	state      *State
	config     Config
	core       *world.Core
	typesetter *text.Typesetter
}

// New returns a service over a state, which it makes that of a new run.
func New(state *State, c Config) *Service {
	*state = State{}
	core := world.Behind(c.World)
	return &Service{state: state, config: c, core: core, typesetter: core.Host.Typesetter()}
}

// State returns the service's state.
func (s *Service) State() *State { return s.state }

// Start notes that the script is a story, and returns the size of text that suits the canvas.
func (s *Service) Start() (textSize int) {
	s.state.Begun = true
	if s.omitsText() {
		return 1
	}
	return TextSize(s.core.Config.Size)
}

// The keys that switch Skip and Auto.
const (
	SkipKey components.Key = 0x0f // Tab
	AutoKey components.Key = 0x1e // A
)

// Begin starts a tick with the player's events. Skip and Auto are switched here, and not by the
// window, so that a recording replays them.
func (s *Service) Begin(events []components.Event) {
	if !s.state.Begun || s.state.Options > 0 {
		return
	}
	d := s.config.Dialogue
	for _, e := range events {
		switch {
		case e.Kind == components.KeyDown && e.Key == SkipKey:
			d.SetSkip(!d.Skip())
		case e.Kind == components.KeyDown && e.Key == AutoKey:
			d.SetAuto(!d.Auto())
		}
	}
}

// given returns the answer that the waiting choice has without a player, or 0.
func (s *Service) given() (int32, error) {
	st := s.state
	if st.Answer != 0 || st.Answered >= len(s.config.Choose) {
		return st.Answer, nil
	}
	answer := s.config.Choose[st.Answered]
	if answer < 1 || answer > int(st.Options) {
		return 0, fmt.Errorf("--choose gives %d for choice %d of the run: expected 1 to %d, the options that it shows",
			answer, st.Answered+1, st.Options)
	}
	return int32(answer), nil
}

// Offer opens a choice, and reports whether to wait for it as for any page. That is not so if it is
// answered already while there is a player, whom such a wait would need.
func (s *Service) Offer(options int32) (pause bool, err error) {
	s.state.Options = options
	given, err := s.given()
	return given == 0 || !s.config.Dialogue.Interactive(), err
}

// Answer returns the option that is taken, given the player's if any, or 0 if the choice still waits.
func (s *Service) Answer(players int32) (int32, error) {
	given, err := s.given()
	taken := cmp.Or(players, given)
	if err != nil || taken == 0 && s.config.Dialogue.Interactive() {
		return 0, err
	}
	s.state.Options, s.state.Answer = 0, 0
	s.state.Answered++
	return max(taken, 1), nil
}

// omitsText reports whether nobody sees the run, so that all text fits and all boxes are tiny.
func (s *Service) omitsText() bool { return s.core.Host.Omit.Any(world.OmitText) }
