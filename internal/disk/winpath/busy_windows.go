package winpath

import (
	"errors"

	"golang.org/x/sys/windows"
)

// IsBusy reports whether an error may mean that another program has the file
// open, as virus scanners and sync tools do for a moment. Windows also denies
// access to a file that is being deleted, and to the replacing of an open one.
func IsBusy(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
