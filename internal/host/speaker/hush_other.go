//go:build !linux && !nowindow

package speaker

func hushSystemLibraries() (restore func()) { return func() {} }
