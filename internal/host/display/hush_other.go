//go:build !linux && !nowindow

package display

func hushSystemLibraries() (restore func()) { return func() {} }
