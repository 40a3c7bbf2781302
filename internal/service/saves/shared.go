package saves

import (
	"errors"
	"slices"
	"strings"

	"example.com/maid/internal/service/profile"
)

// Use keeps the saves in a folder from now on. [Service.Recall] then gives the run its
// read marks and settings.
func (s *Service) Use(f *Folder) {
	s.Folder, s.files = f, f.files
	s.warnOfSettings()
}

// Remember tells the folder what the run has read and set. Call it before the world goes back.
func (s *Service) Remember() {
	if s.Folder != nil {
		s.rememberMarks()
		s.rememberSettings()
	}
}

// Recall lays the folder's read marks and settings over those of a world that has gone
// back, and returns the values that this has changed.
func (s *Service) Recall() []profile.Value {
	if s.Folder == nil {
		return nil
	}
	return append(s.setSettings(s.Folder.chosen), s.addMarks(s.Folder.marks)...)
}

// Apply gives the run some read marks and settings.
func (s *Service) Apply(values []profile.Value) {
	for _, v := range values {
		at := slices.IndexFunc(s.keys, func(k settingKey) bool { return strings.EqualFold(k.name, v.Key.Name) })
		switch {
		case v.Kind == profile.Setting && at >= 0:
			s.keys[at].set(v.Number)
		case v.Kind == profile.Read:
			s.markRead(v.Key.ID, flagsOf(v.Text))
		}
	}
}

// Flush writes what the folder remembers.
func (s *Service) Flush() error {
	if s.Folder == nil {
		return nil
	}
	s.Folder.played.Store(s.played())
	return errors.Join(s.saveMarks(), s.saveSettings())
}
