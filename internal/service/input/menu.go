package input

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

const defaultActionCount = 7

// Menu is the state of a script that polls for input and is called back.
type Menu struct {
	ActionCount Action  `stored:"actionCount"` // the actions below it are dispatched, and it stands for none
	Polled      Actions `stored:"polled"`      // by the last poll
	Pending     Actions `stored:"pending"`     // of those, the ones whose callbacks are still to run
	Steps       int32   `stored:"steps"`       // that stepped callbacks cycle through

	Mouse         program.Callback  `stored:"mouse"`
	MouseInterval components.Millis `stored:"mouseInterval"`
	MouseSince    components.Millis `stored:"mouseSince"`
}

// Menu returns that state, for the caller to change.
func (s *Service) Menu() *Menu { return &s.state.menu }
