package outfile

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"example.com/maid/internal/disk/winpath"
)

// drafts holds the process's unfinished files.
var drafts = draftSet{owners: map[string]*owner{}}

type draftSet struct {
	sync.Mutex
	owners map[string]*owner // by folder
}

// owner stands for this process in a folder where it has drafts. Their names
// carry the id of its lock, which tells other runs that they are still wanted.
type owner struct {
	id    string
	lock  lock
	files map[string]*os.File // by name
	made  int
}

func newOwner(folder string) *owner {
	for {
		id := rand.Text()[:idLength]
		lock := newLock(folder, id)
		// Where there are no locks, no other run will get one and remove the drafts.
		if held, err := lock.try(); held || err != nil {
			return &owner{id: id, lock: lock, files: map[string]*os.File{}}
		}
	}
}

// create makes a hidden file in folder. Unlike [os.CreateTemp], it
// leaves the permissions to the umask.
func (d *draftSet) create(folder, ending string) (*os.File, error) {
	if len(ending) > 16 { // it is no format's, and may not fit
		ending = ""
	}
	d.Lock()
	defer d.Unlock()
	if d.owners[folder] == nil {
		d.owners[folder] = newOwner(folder)
	}
	o := d.owners[folder]
	o.made++
	name := filepath.Join(folder, fmt.Sprintf("%s%s-%d%s", hiddenPrefix, o.id, o.made, ending))
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	o.files[name] = file
	if err != nil {
		d.forget(name)
	}
	return file, err
}

func (d *draftSet) publish(name, destination string) error {
	d.Lock()
	defer d.Unlock()
	err := winpath.Patiently(func() error { return os.Rename(name, destination) })
	if err == nil {
		d.forget(name)
	}
	return err
}

// remove deletes name if it is a draft.
func (d *draftSet) remove(name string) {
	d.Lock()
	defer d.Unlock()
	if o := d.owners[filepath.Dir(name)]; o != nil && o.files[name] != nil {
		_ = winpath.Remove(name)
		d.forget(name)
	}
}

func (d *draftSet) forget(name string) {
	folder := filepath.Dir(name)
	o := d.owners[folder]
	delete(o.files, name)
	if len(o.files) == 0 {
		o.lock.release()
		delete(d.owners, folder)
	}
}

// hiddenName matches a draft or a lock, and captures its id.
var hiddenName = regexp.MustCompile(fmt.Sprintf(
	`^%s([A-Z2-7]{%d})(-\d+)?(\.[^.]*)?$`, regexp.QuoteMeta(hiddenPrefix), idLength))

// removeDeadDrafts deletes what killed runs have left in a folder: the drafts
// whose lock is free. What it cannot delete does no harm.
func removeDeadDrafts(folder string) {
	entries, _ := os.ReadDir(folder)
	namesByID := map[string][]string{}
	for _, entry := range entries {
		if match := hiddenName.FindStringSubmatch(entry.Name()); match != nil {
			namesByID[match[1]] = append(namesByID[match[1]], filepath.Join(folder, entry.Name()))
		}
	}
	for id, names := range namesByID {
		lock := newLock(folder, id)
		if held, _ := lock.try(); !held {
			continue
		}
		for _, name := range names {
			if name != lock.file.Path() {
				_ = os.Remove(name)
			}
		}
		lock.release()
	}
}

// Exit deletes every unfinished file and ends the process. It is for a program
// that cannot wait for its writers to clean up.
func Exit(status int) {
	drafts.Lock() // for good, so that no new draft appears
	for _, o := range drafts.owners {
		for name, file := range o.files {
			_ = file.Close() // Windows removes no open file
			_ = os.Remove(name)
		}
		o.lock.release()
	}
	os.Exit(status)
}
