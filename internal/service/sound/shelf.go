package sound

import (
	"fmt"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// shelfSize bounds the files that are kept in case they are played again.
const shelfSize = 16 << 20

// What loading counts toward a script's step limit.
const (
	lookUpSteps  = 100
	openSteps    = 100_000
	bytesPerStep = 4
)

// shelf loads sounds and keeps the latest.
type shelf struct {
	files Files
	clips map[string]*clip
	size  int
}

// load returns a sound, or nil if it cannot be had. That stops a scene script,
// but is only a warning in an AGE script, as in the original.
func (s *shelf) load(m *vm.Machine, r program.Resource) (*clip, error) {
	if m.Charge(lookUpSteps); m.Err() != nil {
		return nil, m.Err()
	}
	c, err := s.fetch(m, r)
	if err != nil && !m.Program().Scene {
		m.Warnf("%v", err)
		return nil, nil
	}
	return c, err
}

func (s *shelf) fetch(m *vm.Machine, r program.Resource) (*clip, error) {
	key, err := s.files.Key(r)
	if c := s.clips[key]; err == nil && c != nil {
		return c, nil
	}
	if m.Charge(openSteps); err != nil {
		return nil, err
	}
	file, err := s.files.Read(r)
	if m.Charge(int64(len(file) / bytesPerStep)); err != nil {
		return nil, err
	}
	c, err := parseClip(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.files.Name(r), err)
	}
	c.name = s.files.Name(r)
	if s.size += len(file); s.clips == nil || s.size > shelfSize {
		s.clips, s.size = map[string]*clip{}, len(file)
	}
	s.clips[key] = c
	return c, nil
}
