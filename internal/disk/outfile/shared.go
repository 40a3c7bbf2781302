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

// autosaveDelay gathers a burst of changes into one save, and leaves most of a
// second for the disk.
const autosaveDelay = 200 * time.Millisecond

// Autosave saves something in the background, soon after each change.
type Autosave struct {
	save    func() error
	touched chan struct{}
	stop    chan struct{}
	stopped chan struct{}
}

// NewAutosave starts to call save, never twice at once. If that fails it tries
// again, and warns of the first failure in a row.
func NewAutosave(save func() error, warn func(string)) *Autosave {
	a := &Autosave{
		save:    save,
		touched: make(chan struct{}, 1),
		stop:    make(chan struct{}),
		stopped: make(chan struct{}),
	}
	go a.run(warn)
	return a
}

func (a *Autosave) run(warn func(string)) {
	defer close(a.stopped)
	var due <-chan time.Time // nil while all is saved
	failing := false
	for {
		select {
		case <-a.stop:
			return
		case <-a.touched:
			if due == nil {
				due = time.After(autosaveDelay)
			}
		case <-due:
			due = nil
			err := a.save()
			if err != nil {
				a.Touch()
			}
			if err != nil && !failing {
				warn(err.Error())
			}
			failing = err != nil
		}
	}
}

// Touch tells of a change. It returns at once.
func (a *Autosave) Touch() {
	select {
	case a.touched <- struct{}{}:
	default:
	}
}

// Close ends the saving with one last save.
func (a *Autosave) Close() error {
	close(a.stop)
	<-a.stopped
	return a.save()
}
