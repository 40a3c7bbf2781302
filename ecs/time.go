package ecs

import "example.com/maid/components"

// Now returns the game's time in this tick, in milliseconds. Animations run on this time.
func (w *World) Now() components.Millis { return w.core.Clock.Now }

// SetNow sets the game's time. An engine calls it before each tick.
func (w *World) SetNow(now components.Millis) { w.core.Clock.Now = now }

// Delta returns the length of this tick in seconds, which is the speed divided by the FPS.
func (w *World) Delta() float32 { return w.core.Clock.Delta() }

// SetSpeed sets how fast the game's time passes, from the next tick on. 0 pauses it, 1 is normal,
// and the most is 1000. Now, Delta, animations and a script's timed waits follow the speed.
//
// Systems, input, sounds and movies go on as usual, so a system can end a pause. So do the
// animations of objects that are [components.Unpaused].
func (w *World) SetSpeed(speed float32) { w.core.Clock.SetSpeed(speed) }

// Speed returns the speed, rounded to a multiple of 1/65,536.
func (w *World) Speed() float32 { return w.core.Clock.Speed() }

// Quit ends an engine's run after this tick, with no error, and closes its window.
func (w *World) Quit() { w.core.Ending.Quit = true }
