// Package clock holds the one count of ticks that all of a world goes by.
package clock

import "example.com/maid/components"

// DefaultFPS is the ticks in a second, unless a run asks for another rate.
const DefaultFPS = 60

// Clock is a resource of the world. Only the tick loop moves it.
type Clock struct {
	FPS int `stored:"fps"`
	// Tick is the number of the running tick, from 0. Between ticks it is that
	// of the next, and so says how many have run.
	Tick int64 `stored:"tick"`
	// Now is the time of the running tick, or else of the last one.
	Now  components.Millis `stored:"now"`
	Pace Pace              `stored:"pace"`
}

// StoredName names it in a snapshot.
func (*Clock) StoredName() string { return "clock" }

// Elapsed returns the real milliseconds from tick 0 to Tick. Unlike Now, it never wraps.
func (c *Clock) Elapsed() int64 { return c.Tick * 1000 / int64(c.FPS) }
