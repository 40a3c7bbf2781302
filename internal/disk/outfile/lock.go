package outfile

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"example.com/maid/internal/disk/winpath"
)

// hiddenPrefix starts the names of drafts and locks. An id follows it.
const hiddenPrefix = ".maid-"

// idLength is in characters of base 32.
const idLength = 12

// lock is a file that one process holds at a time, and that is there only while
// it is held. The system frees the lock of a process that dies.
type lock struct{ file *flock.Flock }

func newLock(folder, id string) lock {
	path := filepath.Join(folder, hiddenPrefix+id+".lock")
	return lock{flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))}
}

// try takes the lock unless another has it. An error means that the folder
// cannot be written to, that its file system has no locks, or that the file stays busy.
func (l lock) try() (held bool, err error) {
	err = winpath.Patiently(func() error { // the last holder may be removing it
		held, err = l.file.TryLock()
		return err
	})
	if !held {
		return false, err
	}
	// The last holder may have removed the file just after it was opened here.
	if info, err := l.file.Stat(); err == nil && isFile(l.file.Path(), info) {
		return true, nil
	}
	return false, l.file.Unlock()
}

// release must remove the file while it is still held, except on Windows, which
// removes only a file that no one has open.
func (l lock) release() {
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock()
	if err != nil {
		_ = os.Remove(l.file.Path())
	}
}
