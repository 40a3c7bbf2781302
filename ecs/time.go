package ecs

import "example.com/maid/components"

// Now returns the frame time, at which all animation is sampled.
func (w *World) Now() components.Millis { return w.core.Clock.Now }

// SetNow sets the frame time. An engine does so before each tick.
func (w *World) SetNow(now components.Millis) { w.core.Clock.Now = now }

// Delta returns the seconds that this tick stands for: 1/FPS, times the speed.
func (w *World) Delta() float32 { return w.core.Clock.Delta() }

// SetSpeed scales an engine's time from the next tick on: 0 pauses it, 1 is
// normal, and the most is 1000. Now, Delta, animation and a script's timed waits
// follow it. Ticks, input and sound go on as before, so a system can end a pause.
// So do the channels of objects that are [components.Unpaused].
func (w *World) SetSpeed(speed float32) { w.core.Clock.SetSpeed(speed) }

// Speed returns what SetSpeed has set, to a 65,536th.
func (w *World) Speed() float32 { return w.core.Clock.Speed() }

// Quit ends an engine's run after this tick, with no error, and closes its window.
func (w *World) Quit() { w.core.Ending.Quit = true }
