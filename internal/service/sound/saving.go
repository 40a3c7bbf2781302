package sound

import (
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// Reload takes the sounds of a saved game. Its track loops from the start, and its
// effects are loaded but not played. A channel that it has none for stays as it is.
func (s *Service) Reload(m *vm.Machine, track Track, effects [EffectCount]program.Resource) {
	s.StopMusic()
	if track != noTrack {
		s.settle(m, s.PlayMusic(track, true))
	}
	for channel, file := range effects {
		if file != (program.Resource{}) {
			s.settle(m, s.LoadEffect(Channel(channel), file))
		}
	}
}
