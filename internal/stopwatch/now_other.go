//go:build !windows

package stopwatch

import "time"

var origin = time.Now()

func now() time.Duration { return time.Since(origin) }
