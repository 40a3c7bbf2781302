package alert

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var getConsoleProcessList = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")

func isNeeded() bool {
	if kind, _ := windows.GetFileType(windows.Stderr); kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
		return false
	}
	if getConsoleProcessList.Find() != nil {
		return true
	}
	// A console that no shell shares closes with the program, if Ebitengine has not closed it already.
	var first uint32
	sharers, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&first)), 1)
	return sharers <= 1
}
