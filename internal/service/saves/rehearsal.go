package saves

import (
	"fmt"
	"io/fs"
)

// rehearsal is a folder whose changes stay in memory. Ticks that run twice use one for
// the time that does not count, so that an older save never replaces a newer one.
type rehearsal struct {
	*Folder
	changed map[string][]byte // nil for a file that was removed
}

// Begin starts a tick. If it does not count, the script cannot change the disk.
func (s *Service) Begin(counts bool) {
	s.usedDisk = false
	_, rehearsing := s.store.(rehearsal)
	switch {
	case s.Folder == nil:
	case counts:
		s.store = s.Folder
	case !rehearsing:
		s.store = rehearsal{s.Folder, map[string][]byte{}}
	}
}

// UsedDisk reports whether the tick has loaded or changed a save on the disk, after
// which earlier ticks might not run the same again.
func (s *Service) UsedDisk() bool { return s.usedDisk }

func (s *Service) onDisk() bool {
	_, is := s.store.(*Folder)
	return is
}

func (r rehearsal) read(name string) ([]byte, error) {
	switch data, changed := r.changed[name]; {
	case !changed:
		return r.Folder.read(name)
	case data == nil:
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	default:
		return data, nil
	}
}

func (r rehearsal) head(name string) ([]byte, error) {
	if _, changed := r.changed[name]; changed {
		return r.read(name)
	}
	return r.Folder.head(name)
}

func (r rehearsal) write(name string, data []byte) error {
	r.changed[name] = data
	return nil
}

func (r rehearsal) remove(name string) error {
	_, err := r.head(name)
	r.changed[name] = nil
	return err
}
