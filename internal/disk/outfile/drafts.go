package outfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"
)

// drafts holds the names of the process's unfinished files.
var drafts = draftSet{names: map[string]bool{}}

type draftSet struct {
	sync.Mutex
	names map[string]bool
}

// create makes a hidden file in folder. Unlike [os.CreateTemp], it
// leaves the permissions to the umask.
func (d *draftSet) create(folder, ending string) (*os.File, error) {
	name := ".maid-" + rand.Text()[:12]
	if len(ending) <= 16 { // a longer one is no format's, and may not fit
		name += ending
	}
	name = filepath.Join(folder, name)

	d.Lock()
	defer d.Unlock()
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		d.names[name] = true
	}
	return file, err
}

func (d *draftSet) publish(name, destination string) error {
	d.Lock()
	defer d.Unlock()
	err := os.Rename(name, destination)
	if err == nil {
		delete(d.names, name)
	}
	return err
}

// remove deletes name if it is a draft.
func (d *draftSet) remove(name string) {
	d.Lock()
	defer d.Unlock()
	if d.names[name] {
		delete(d.names, name)
		_ = os.Remove(name)
	}
}

// Exit deletes every unfinished file and ends the process. It is for a program
// that cannot wait for its writers to clean up.
func Exit(status int) {
	drafts.Lock() // for good, so that no new draft appears
	for name := range drafts.names {
		_ = os.Remove(name)
	}
	os.Exit(status)
}
