package saves

import (
	"fmt"
	"time"

	"example.com/maid/internal/asset/savefile"
)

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
	if s.Folder != nil {
		return s.files.Write(name(n), data)
	}
	size := s.state.FilesSize + len(data) - len(s.state.Files[name(n)])
	if size > savefile.MaxSize {
		return fmt.Errorf("%s: the saves in memory would pass %d MiB", name(n), savefile.MaxSize>>20)
	}
	s.state.FilesSize = size
	return s.files.Write(name(n), data)
}

func (s *Service) readFile(name string) ([]byte, error) { return s.files.Read(name, savefile.MaxSize) }

func (s *Service) removeFile(name string) error {
	if s.Folder == nil {
		s.state.FilesSize -= len(s.state.Files[name])
	}
	return s.files.Remove(name)
}

// now is the same in every run that has no folder, as the frames of a save screen then are.
func (s *Service) now() time.Time {
	if s.Folder != nil {
		return time.Now()
	}
	start := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	return start.Add(time.Duration(s.core.Clock.Elapsed()) * time.Millisecond)
}
