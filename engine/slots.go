package engine

import (
	"fmt"
	"time"

	"example.com/maid/internal/run/runner"
)

// ErrEmptySlot matches the error from loading a slot that has never been saved.
var ErrEmptySlot = runner.ErrEmptySlot

// Save stores the whole game in a numbered slot, and replaces what was there. Slots start at 0, and
// a story's reader sees 1 to 99. Config.Saves says where they are kept.
//
// If a system calls it, Save returns nil and saves when the tick has ended. [Engine.SaveErr] then
// tells you how that went.
func (e *Engine) Save(slot int) error {
	if slot < 0 {
		e.saveErr = fmt.Errorf("there is no slot %d: the numbers start at 0", slot)
		return e.saveErr
	}
	var atOnce error
	e.runner.Save(runner.SaveSlot(slot), func(err error) { atOnce, e.saveErr = err, err })
	return atOnce
}

// SaveErr returns why the latest save has failed, or nil.
func (e *Engine) SaveErr() error { return e.saveErr }

// Load goes on from a saved game, as [Engine.Restore] does from a snapshot. The keys and the
// pointer stay as the player has them now.
//
// If a system calls it, Load takes effect when the tick has ended. It returns any error at once,
// and then leaves the engine as it was.
func (e *Engine) Load(slot int) error { return e.runner.Load(runner.SaveSlot(slot)) }

// SavedAt returns when a slot was filled, and false if it is empty.
func (e *Engine) SavedAt(slot int) (time.Time, bool) {
	at := e.runner.SavedAt(runner.SaveSlot(slot))
	return at, !at.IsZero()
}

// Flush writes a script's profile and a game's settings now. [Engine.Run] and window.Show do that
// when they return. If you set Config.Saves and call [Engine.Step] yourself, call Flush before your
// program ends.
func (e *Engine) Flush() error { return e.runner.Flush() }
