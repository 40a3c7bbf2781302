package outfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"path/filepath"
	"time"

	"example.com/maid/internal/disk/winpath"
)

// Update replaces a file that several runs may share. No other run's Update of
// it overlaps this one, so merge can read the file, and return that with changes.
func (g *Guard) Update(path string, merge func() ([]byte, error)) error {
	at, err := locateFile(path)
	if err == nil {
		err = g.check(at)
	}
	if err == nil {
		err = g.prepare(filepath.Dir(at.path))
	}
	if err != nil {
		return explain(path, err)
	}
	lock, err := waitForLock(at.path)
	if err != nil {
		return explain(path, err)
	}
	defer lock.release()
	data, err := merge()
	if err != nil {
		return err
	}
	if old, err := winpath.OnDisk(path).Read(int64(len(data))); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return g.WriteBytes(path, data)
}

// lockOf returns the lock that all runs take for a file.
func lockOf(path string) lock {
	hash := sha256.Sum256([]byte(winpath.Fold(filepath.Base(path))))
	return newLock(filepath.Dir(path), base32.StdEncoding.EncodeToString(hash[:])[:idLength])
}

func waitForLock(path string) (lock, error) {
	const patience, pause = 10 * time.Second, 5 * time.Millisecond
	lock := lockOf(path)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		switch held, err := lock.try(); {
		case winpath.IsBusy(err):
			return lock, err
		case held, err != nil: // a file system with no locks is no reason to lose the changes
			return lock, nil
		}
	}
	return lock, errors.New("another run keeps it locked")
}
