package dialogue

import "example.com/maid/internal/script/program"

// Hiding says which of a script's handlers that hide and show the text window is running.
type Hiding struct {
	Phase HidingPhase      `stored:"phase"`
	Back  program.Callback `stored:"back"` // where the script goes on after both
}

// HidingPhase is the handler that runs.
type HidingPhase uint8

// The phases.
const (
	InView HidingPhase = iota
	InHideHandler
	InShowHandler
)

// Hiding returns that state, for the caller to change. A restart and a load clear it.
func (s *Service) Hiding() *Hiding { return &s.state.hiding }
