//go:build windows

package alert

import "golang.org/x/sys/windows"

func show(title, message string) {
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(message), windows.StringToUTF16Ptr(title),
		windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
}
