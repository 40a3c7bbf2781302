//go:build !windows && !nowindow

package display

// lacksDevice leaves the answer to oto, which fails if there is none.
func lacksDevice() bool { return false }
