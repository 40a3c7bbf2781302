package engine

import (
	"fmt"
	"time"

	"example.com/maid/internal/run/runner"
)

// ErrEmptySlot is what [errors.Is] finds in the error of loading a slot that was never filled.
var ErrEmptySlot = runner.ErrEmptySlot

// Save keeps a [Snapshot] of the engine in a slot, in place of what that held. Slots are
// numbered from 0, and a story's reader sees 1 to 99. Config.Saves says where they are.
//
// Called from a system, it returns nil and saves when the tick has ended. [Engine.SaveErr]
// then tells how that went.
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

// Load goes on from a slot, as [Engine.Restore] does from a snapshot. The keys and the
// pointer stay as the player has them now.
//
// Called from a system, it takes effect when the tick has ended. Its error comes at once
// either way, and leaves the engine as it was.
func (e *Engine) Load(slot int) error { return e.runner.Load(runner.SaveSlot(slot)) }

// SavedAt returns when a slot was filled, and false if it is empty.
func (e *Engine) SavedAt(slot int) (time.Time, bool) {
	at := e.runner.SavedAt(runner.SaveSlot(slot))
	return at, !at.IsZero()
}

// Flush writes what a script has stored in its profile, and a game's settings, without delay.
// [Engine.Run] and window.Show do so when they return. Call it before your program ends if
// it has set Config.Saves and steps a script by itself.
func (e *Engine) Flush() error { return e.runner.Flush() }
