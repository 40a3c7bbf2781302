//go:build !windows

package winpath

import "io/fs"

func hasHiddenAttribute(fs.DirEntry) bool { return false }
