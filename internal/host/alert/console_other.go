//go:build !windows

package alert

func isNeeded() bool { return false }
