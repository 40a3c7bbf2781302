//go:build !nowindow

package display

import "golang.org/x/sys/windows"

// lacksDevice asks Windows itself, since there oto plays into nothing and reports no error.
func lacksDevice() bool {
	countDevices := windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")
	if countDevices.Find() != nil {
		return false
	}
	count, _, _ := countDevices.Call()
	return uint32(count) == 0
}
