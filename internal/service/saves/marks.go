package saves

import (
	"maps"
	"slices"

	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/profile"
)

func (f *Folder) openMarks(name string) (savefile.ReadMarks, error) {
	f.marksFile = name
	return f.readMarks()
}

func (f *Folder) readMarks() (savefile.ReadMarks, error) {
	return readShared(f, f.marksFile, f.format.ReadMarks, savefile.ReadMarks{})
}

// addMarks marks some text as read, and returns the marks of the scripts for which that is news.
func (s *Service) addMarks(marks savefile.ReadMarks) (changed []profile.Value) {
	for _, id := range slices.Sorted(maps.Keys(marks)) {
		if s.markRead(id, marks[id]) {
			changed = append(changed,
				profile.Value{Kind: profile.Read, Key: program.Asset{ID: id}, Text: digitsOf(marks[id])})
		}
	}
	return changed
}

func (s *Service) markRead(id int32, flags []bool) (changed bool) {
	if s.ReadText.Scripts == nil {
		s.ReadText.Scripts = map[program.Asset][]bool{}
	}
	file := program.Asset{ID: id}
	for _, script := range []program.Asset{file, s.asScript(file)} {
		before := s.ReadText.Scripts[script]
		s.ReadText.Scripts[script] = either(slices.Clone(before), flags)
		changed = changed || !slices.Equal(before, s.ReadText.Scripts[script])
	}
	return changed
}

// rememberMarks keeps what RT.DAT has a place for, which is only a game's scripts.
func (s *Service) rememberMarks() {
	marks := s.Folder.marks
	for script, flags := range s.ReadText.Scripts {
		if script = s.Source.Portable(script); script.Name == "" && marks != nil {
			marks[script.ID] = either(marks[script.ID], flags)
		}
	}
}

// saveMarks adds what the run has read to RT.DAT.
func (s *Service) saveMarks() error {
	f := s.Folder
	if f.marks == nil {
		return nil
	}
	return f.files.Update(f.marksFile, func() ([]byte, error) {
		marks, err := f.readMarks()
		if err != nil {
			return nil, err
		}
		for id, flags := range f.marks {
			marks[id] = either(marks[id], flags)
		}
		return f.format.WriteMarks(marks), f.backUp(f.marksFile, marksBackup)
	})
}

func digitsOf(flags []bool) string {
	digits := make([]byte, len(flags))
	for i, set := range flags {
		digits[i] = '0' + byte(flagIf[int32](set, 1))
	}
	return string(digits)
}

func flagsOf(digits string) []bool {
	flags := make([]bool, len(digits))
	for i := range flags {
		flags[i] = digits[i] == '1'
	}
	return flags
}

// either sets in flags all that is set in more.
func either(flags, more []bool) []bool {
	for i, set := range more {
		if i == len(flags) {
			flags = append(flags, false)
		}
		flags[i] = flags[i] || set
	}
	return flags
}
