package saves

import (
	"slices"

	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/script/program"
)

func (f *Folder) readMarks() (savefile.ReadMarks, error) {
	return readShared(f, marksName, f.format.ReadMarks, savefile.ReadMarks{})
}

// startMarks tells the run which text was read before.
func (s *Service) startMarks() {
	s.ReadText.Scripts = map[program.Resource][]bool{}
	for id, flags := range s.Folder.marks {
		script := program.Resource{ID: id}
		s.ReadText.Scripts[script] = slices.Clone(flags)
		s.ReadText.Scripts[s.asScript(script)] = slices.Clone(flags)
	}
}

// saveMarks adds what the run has read to RT.DAT, which knows only a game's scripts.
func (s *Service) saveMarks() error {
	f := s.Folder
	if f.marks == nil {
		return nil
	}
	return f.guard.Update(f.path(marksName), func() ([]byte, error) {
		marks, err := f.readMarks()
		if err != nil {
			return nil, err
		}
		for script, flags := range s.ReadText.Scripts {
			if script = f.source.Portable(script); script.Name == "" {
				marks[script.ID] = either(marks[script.ID], flags)
			}
		}
		return f.format.WriteMarks(marks), f.backUp(marksName, marksBackup)
	})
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
