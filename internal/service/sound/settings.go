package sound

// Kind is a group of sounds that share a volume and a switch.
type Kind int32

// The kinds.
const (
	KindMaster Kind = iota // all sounds; it has no switch
	KindMusic
	KindEffect
	KindVoice
	KindMovie
	kinds
)

// NeverSet is a volume that sounds as FullLevel.
const NeverSet Level = -1

// Settings are what the player chooses on a game's settings screen.
type Settings struct {
	Volumes [kinds]Level
	Off     [kinds]bool
	// DuckPercent is what is left of the music under a voice.
	DuckPercent int32
}

// DefaultSettings returns the settings of a first run.
func DefaultSettings() Settings {
	s := Settings{DuckPercent: 50}
	for kind := range s.Volumes {
		s.Volumes[kind] = NeverSet
	}
	return s
}

// Gain returns the gain of a kind of sound.
func (s *Settings) Gain(kind Kind) Gain {
	if s.Off[kind] {
		return 0
	}
	const full = Gain(FullLevel)
	return Unity * Gain(s.level(KindMaster)) * Gain(s.level(kind)) / (full * full)
}

func (s *Settings) level(kind Kind) Level {
	if s.Volumes[kind] == NeverSet {
		return FullLevel
	}
	return clampLevel(s.Volumes[kind])
}

// Switch turns a kind of sound on or off. Effects and voices stop, and do not
// start while they are off. Music runs on unheard.
func (s *Service) Switch(kind Kind, on bool) {
	s.state.Settings.Off[kind] = !on
	switch {
	case !on && kind == KindVoice:
		for i := range s.state.Voices {
			s.state.Voices[i].Playing = false
		}
	case !on && kind == KindEffect:
		for i := range s.state.Effects {
			s.state.Effects[i].Playing = false
		}
	}
}
