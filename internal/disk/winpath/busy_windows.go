package winpath

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// patienceFor returns how long to wait for an error to pass. Virus scanners and sync tools keep a
// file open for a moment, which bars others from opening it or, with "access is denied", replacing it.
func patienceFor(err error) time.Duration {
	_, replacing := errors.AsType[*os.LinkError](err)
	switch denied := errors.Is(err, windows.ERROR_ACCESS_DENIED); {
	case errors.Is(err, windows.ERROR_SHARING_VIOLATION), denied && replacing:
		return 3 * time.Second
	case denied: // the file is just being deleted or, far more likely, is read-only for good
		return 200 * time.Millisecond
	}
	return 0
}
