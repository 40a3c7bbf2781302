package sound

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

// Channel is an effect's number, below EffectCount.
type Channel int32

// Effect is a sound that a script loads, and then starts by hand.
type Effect struct {
	Sound     `stored:"sound"`
	Later     Timer `stored:"later"`
	LoopLater bool  `stored:"loopLater"`
}

// LoadEffect stops a channel and gives it a file. After an error it has none.
func (s *Service) LoadEffect(channel Channel, file program.Asset) error {
	c, err := s.load(file)
	s.state.Effects[channel] = Effect{Sound: Sound{Clip: c, Level: FullLevel}}
	return err
}

// PlayEffect plays a channel's effect from its start.
func (s *Service) PlayEffect(channel Channel, loop bool) {
	if !s.state.Settings.Off[KindEffect] {
		s.state.Effects[channel].Start(loop)
	}
}

// PlayEffectLater is PlayEffect after a delay.
func (s *Service) PlayEffectLater(channel Channel, loop bool, delay components.Millis) {
	e := &s.state.Effects[channel]
	e.Later = s.after(delay)
	e.LoopLater = loop
}

// ReleaseEffect stops a channel and empties it.
func (s *Service) ReleaseEffect(channel Channel) { s.state.Effects[channel] = Effect{} }

func (s *Service) startDueEffects() {
	for channel := range Channel(EffectCount) {
		if e := &s.state.Effects[channel]; e.Later.fire(s.clock.Elapsed()) {
			s.PlayEffect(channel, e.LoopLater)
		}
	}
}
