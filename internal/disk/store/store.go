// Package store holds the files that a run keeps: slots, the profile, and a game's
// saves and settings. They lie in a folder, in memory or in a browser's storage.
package store

import "time"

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
