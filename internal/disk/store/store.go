// Package store holds the files that a run keeps: slots, the profile, and a game's
// saves and settings. They lie in a folder, in memory or in a browser's storage.
package store

import (
	"bytes"
	"errors"
	"io/fs"
	"time"
)

// Files are some named files. Each is replaced whole or not at all, and the error
// for a missing one is [io/fs.ErrNotExist].
type Files interface {
	// Path names a file in a message.
	Path(name string) string
	// Read returns a file, if it has at most limit bytes.
	Read(name string, limit int64) ([]byte, error)
	// Head returns up to n bytes from the start of a file.
	Head(name string, n int64) ([]byte, error)
	// Written returns when a file was last written.
	Written(name string) (time.Time, error)

	Write(name string, data []byte) error
	// Update writes a file that several runs may share. No other run's Update of it
	// overlaps this one, so merge can read the file, and return that with changes.
	Update(name string, merge func() ([]byte, error)) error
	Remove(name string) error
}

// Dir is the files of one folder.
type Dir interface {
	Files
	// Address tells the folder from any other, also from one of the same path on another page.
	Address() string
	// List returns the names of the files, sorted. A folder that is not there has none.
	List() ([]string, error)
	// WriteDated writes a file as if that had been done at another time.
	WriteDated(name string, data []byte, written time.Time) error
}

// CopyMissing gives a folder those files of another that it lacks, with their dates. It
// reports whether it has left any out because a different file has the name.
func CopyMissing(to, from Dir, limit int64) (leftOut bool, err error) {
	names, err := from.List()
	for _, name := range names {
		differs, failure := copyIfMissing(to, from, name, limit)
		leftOut, err = leftOut || differs, errors.Join(err, failure)
	}
	return leftOut, err
}

func copyIfMissing(to, from Dir, name string, limit int64) (differs bool, err error) {
	data, err := from.Read(name, limit)
	if err != nil {
		return false, err
	}
	if present, err := to.Read(name, limit); !errors.Is(err, fs.ErrNotExist) {
		return err == nil && !bytes.Equal(present, data), err
	}
	written, err := from.Written(name)
	if err != nil {
		return false, err
	}
	return false, to.WriteDated(name, data, written)
}
