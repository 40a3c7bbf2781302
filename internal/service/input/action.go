package input

import "fmt"

// Action is a numbered thing that the player can ask for.
type Action int32

// The actions that the engine itself gives a meaning or a key.
const (
	Up Action = iota
	Right
	Down
	Left
	Advance
	HideWindow
	FastForward
	_ // a game's menu
	WheelUp
	WheelDown

	// ActionLimit is above every action.
	ActionLimit Action = 32
	// NoAction is what a key does that is not mapped.
	NoAction Action = -1
)

// Valid reports whether a is an action's number.
func (a Action) Valid() bool { return a >= 0 && a < ActionLimit }

// Check returns an error unless a is an action's number.
func (a Action) Check() error {
	if !a.Valid() {
		return fmt.Errorf("actions go from 0 to %d, not to %d", ActionLimit-1, a)
	}
	return nil
}

// Actions is a set of actions.
type Actions uint32

// Has reports whether a is in the set.
func (s Actions) Has(a Action) bool { return a.Valid() && s&(1<<a) != 0 }
