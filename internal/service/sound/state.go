package sound

import (
	"errors"

	"example.com/maid/internal/script/program"
)

// How many sounds a script can play at once, beside the music.
const (
	EffectCount = 10
	VoiceCount  = 3
)

// State is all of a script's sound. Restarting the game leaves it playing.
type State struct {
	Settings Settings `stored:"settings"`

	Music      Music             `stored:"music"`
	LastLooped bool              `stored:"lastLooped"` // the last start of music did
	Groups     [][]program.Asset `stored:"groups"`     // of tracks, from group 1 on

	Effects [EffectCount]Effect `stored:"effects"`
	Passing []Passing           `stored:"passing"`

	Voices      [VoiceCount]Voice `stored:"voices"`
	Ducking     Ducking           `stored:"ducking"`
	FastForward bool              `stored:"fastForward"` // as of the last tick

	Damaged map[program.Asset]bool `stored:"damaged"` // the files that a warning has told of
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "sound" }

// Check refuses a state that the service could not play.
func (s *State) Check() error {
	err := s.Music.Check()
	for i := range s.Effects {
		err = errors.Join(err, s.Effects[i].Check())
	}
	for i := range s.Passing {
		err = errors.Join(err, s.Passing[i].Check())
	}
	for i := range s.Voices {
		err = errors.Join(err, s.Voices[i].Check())
	}
	return err
}

// Timer is a start that waits for its time. The zero value waits for nothing.
type Timer struct {
	Set bool  `stored:"set"`
	Due int64 `stored:"due"` // milliseconds from tick 0
}

// fire reports, only once, that the time has come.
func (t *Timer) fire(now int64) bool {
	if !t.Set || now < t.Due {
		return false
	}
	*t = Timer{}
	return true
}
