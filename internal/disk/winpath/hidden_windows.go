package winpath

import (
	"io/fs"
	"syscall"
)

func hasHiddenAttribute(entry fs.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false // opening the file reports that
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&syscall.FILE_ATTRIBUTE_HIDDEN != 0
}
