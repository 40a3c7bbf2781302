package saves

import (
	"fmt"
	"io/fs"
	"time"

	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/world/clock"
)

// store holds numbered saves and their thumbnails: a [Folder], a rehearsal of one, or memory.
type store interface {
	path(name string) string // for messages
	read(name string) ([]byte, error)
	head(name string) ([]byte, error) // at least the header
	write(name string, data []byte) error
	remove(name string) error
	now() time.Time
}

// Number names a save.
type Number int32

func (n Number) saveName() string      { return fmt.Sprintf("SAVE%02d.DAT", n) }
func (n Number) thumbnailName() string { return fmt.Sprintf("SAVE%02d.STH", n) }

// put stores one of a save's files. A negative number has none, so reading finds none either.
func (s *Service) put(n Number, name func(Number) string, data []byte) error {
	if n < 0 {
		return fmt.Errorf("there is no save %d: the numbers start at 0", n)
	}
	s.usedDisk = s.onDisk()
	return s.store.write(name(n), data)
}

// memory keeps the files in the world, so that a snapshot has them too.
type memory struct {
	state *State
	clock *clock.Clock
}

func (memory) path(name string) string { return name }

func (m memory) read(name string) ([]byte, error) {
	if data, ok := m.state.Files[name]; ok {
		return []byte(data), nil
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

func (m memory) head(name string) ([]byte, error) {
	if data := m.state.Files[name]; len(data) > savefile.HeaderSize {
		return []byte(data[:savefile.HeaderSize]), nil
	}
	return m.read(name)
}

func (m memory) write(name string, data []byte) error {
	size := m.state.FilesSize + len(data) - len(m.state.Files[name])
	if size > savefile.MaxSize {
		return fmt.Errorf("%s: the saves in memory would pass %d MiB", name, savefile.MaxSize>>20)
	}
	if m.state.Files == nil {
		m.state.Files = map[string]string{}
	}
	m.state.Files[name], m.state.FilesSize = string(data), size
	return nil
}

func (m memory) remove(name string) error {
	if _, err := m.head(name); err != nil {
		return err
	}
	m.state.FilesSize -= len(m.state.Files[name])
	delete(m.state.Files, name)
	return nil
}

// now is the same in every run, as the frames of a save screen then are.
func (m memory) now() time.Time {
	start := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	return start.Add(time.Duration(m.clock.Elapsed()) * time.Millisecond)
}
