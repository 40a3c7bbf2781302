package source

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// CheckFile returns why a reader who has the story's files would not find one, or nil.
func (s *Source) CheckFile(file program.Asset) error {
	if filepath.VolumeName(file.Name) != "" || strings.IndexAny(file.Name, `/\`) == 0 {
		return fmt.Errorf("%v is an absolute path: expected one from the script's folder", file)
	}
	_, err := s.Key(file)
	return err
}

// CheckTitle checks the cover and the music of the story line, which no run opens: only the title
// screen does. Each fault has the line's place.
func (s *Source) CheckTitle() (faults []error) {
	for _, name := range []string{s.entry.Title.Cover, s.entry.Title.Music} {
		if name == "" {
			continue
		}
		if err := s.CheckFile(s.entry.Asset(name)); err != nil {
			faults = append(faults, s.entry.ErrorAt(scene.TitlePlace(s.entry), err))
		}
	}
	return faults
}
