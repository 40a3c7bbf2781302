package sound

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

// A story's music crosses over and its sounds overlap, without taking a channel from its script.

// Passing is a sound that nothing names, and that is dropped when it is over.
type Passing struct {
	Sound   `stored:"sound"`
	IsMusic bool `stored:"isMusic"` // that is fading out
}

// maxPassing is more than an ear tells apart. Past it, the oldest stops.
const maxPassing = 16

func (s *Service) pass(p Passing) {
	all := s.state.Passing
	s.state.Passing = append(slices.Delete(all, 0, max(len(all)+1-maxPassing, 0)), p)
}

func (s *State) advancePassing(samples int) {
	for i := range s.Passing {
		s.Passing[i].Advance(samples)
	}
	s.Passing = slices.DeleteFunc(s.Passing, func(p Passing) bool { return !p.Playing || p.IsMusic && !p.Fade.running() })
}

// CrossTo fades the music out, and loops a file in its place unless that has no name. The music
// that already plays goes on.
func (s *Service) CrossTo(file program.Asset, duration components.Millis) error {
	m, length := &s.state.Music, int64(duration)*Rate/1000
	if file.Name != "" && m.Playing && m.Level > 0 && s.isCurrent(file) {
		return nil
	}
	if m.Moving() && length > 0 {
		last := m.Sound
		last.Fade, last.Level = Fade{From: m.levelAt(0), Length: length}, 0
		s.pass(Passing{last, true})
	}
	if s.StopMusic(); file.Name == "" {
		return nil
	}
	err := s.start(file, true)
	m.Fade, m.ByTags = Fade{Length: length}, true
	s.warnOnce(file, s.clips.LoopProblem(file))
	return err
}

// PlayOnce plays a file as an effect, beside all others. While fast-forwarding it is only read.
func (s *Service) PlayOnce(file program.Asset, isSkipped bool) error {
	clip, err := s.load(file)
	if err == nil && !isSkipped && !s.state.Settings.Off[KindEffect] {
		p := Passing{Sound: Sound{Clip: clip, Level: FullLevel}}
		p.Start(false)
		s.pass(p)
	}
	return err
}
