//go:build !windows && !darwin

package alert

func show(_, _ string) {}
