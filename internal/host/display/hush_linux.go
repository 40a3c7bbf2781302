//go:build !nowindow

package display

import (
	"os"

	"golang.org/x/sys/unix"
)

// hushSystemLibraries closes standard error until its result is called. ALSA
// and its plug-ins write dozens of lines there when they find no device.
func hushSystemLibraries() (restore func()) {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return func() {}
	}
	defer func() { _ = null.Close() }()
	kept, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	_ = unix.Dup3(int(null.Fd()), unix.Stderr, 0) // at worst, the lines show
	return func() { _, _ = unix.Dup3(kept, unix.Stderr, 0), unix.Close(kept) }
}
