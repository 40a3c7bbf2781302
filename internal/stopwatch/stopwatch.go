// Package stopwatch measures short times. On Windows, Go's own clock moves in
// steps of up to 16 ms, which is longer than most frames take.
package stopwatch

import "time"

// Watch runs from the call of [Start].
type Watch struct{ began time.Duration }

// Start returns a running watch.
func Start() Watch { return Watch{now()} }

// Elapsed returns the time since the start.
func (w Watch) Elapsed() time.Duration { return now() - w.began }
