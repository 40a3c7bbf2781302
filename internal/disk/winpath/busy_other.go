//go:build !windows

package winpath

import "time"

// patienceFor is 0, since only on Windows does an open file stand in anyone's way.
func patienceFor(error) time.Duration { return 0 }
