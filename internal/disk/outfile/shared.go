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

func waitForLock(path string) (lock, error) {
	const patience, pause = 10 * time.Second, 5 * time.Millisecond
	hash := sha256.Sum256([]byte(winpath.Fold(filepath.Base(path))))
	lock := newLock(filepath.Dir(path), base32.StdEncoding.EncodeToString(hash[:])[:idLength])
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		// A file system with no locks is no reason to lose the changes.
		if held, err := lock.try(); held || err != nil {
			return lock, nil
		}
	}
	return lock, errors.New("another run keeps it locked")
}
