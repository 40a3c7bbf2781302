package saves

import (
	"example.com/maid/internal/disk/store"
)

// dryRun is a folder whose changes stay in memory. Ticks that run twice use one for
// the time that does not count, so that an older save never replaces a newer one.
type dryRun struct {
	store.Files
	changes store.Files
	changed map[string]bool // written or removed
}

// Begin starts a tick. If it does not count, the script cannot change the folder.
func (s *Service) Begin(counts bool) {
	s.usedDisk = false
	_, dry := s.files.(dryRun)
	switch {
	case s.Folder == nil:
	case counts:
		s.files = s.Folder.files
	case !dry:
		s.files = dryRun{s.Folder.files, store.Memory(new(map[string]string)), map[string]bool{}}
	}
}

// UsedDisk reports whether the tick has loaded or changed a save in the folder, after
// which earlier ticks might not run the same again.
func (s *Service) UsedDisk() bool { return s.usedDisk }

func (s *Service) onDisk() bool {
	_, dry := s.files.(dryRun)
	return s.Folder != nil && !dry
}

func (d dryRun) holding(name string) store.Files {
	if d.changed[name] {
		return d.changes
	}
	return d.Files
}

func (d dryRun) Read(name string, limit int64) ([]byte, error) {
	return d.holding(name).Read(name, limit)
}

func (d dryRun) Head(name string, n int64) ([]byte, error) { return d.holding(name).Head(name, n) }

func (d dryRun) Write(name string, data []byte) error {
	d.changed[name] = true
	return d.changes.Write(name, data)
}

func (d dryRun) Remove(name string) error {
	_, err := d.Head(name, 0)
	d.changed[name] = true
	_ = d.changes.Remove(name) // it may be only in the folder
	return err
}
