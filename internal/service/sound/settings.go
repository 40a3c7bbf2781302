package sound

import "math"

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
	Volumes [kinds]Level `stored:"volumes"`
	Off     [kinds]bool  `stored:"off"`
	// DuckPercent is what is left of the music under a voice.
	DuckPercent int32 `stored:"duckPercent"`
}

// DefaultSettings returns the settings of a first run.
func DefaultSettings() Settings {
	s := Settings{DuckPercent: 50}
	for kind := range s.Volumes {
		s.Volumes[kind] = NeverSet
	}
	return s
}

// SetVolume sets the volume of a kind of sound, held to its limits.
func (s *Settings) SetVolume(kind Kind, level Level) { s.Volumes[kind] = clampLevel(level) }

// Gain returns the gain of a kind of sound.
func (s *Settings) Gain(kind Kind) Gain {
	if s.Off[kind] {
		return 0
	}
	return loudness(s.level(KindMaster) * s.level(kind) / FullLevel)
}

// loudness takes 10 dB off for each halving of a volume, which sounds half as loud.
// That is a power of the volume. Roots and products are the same on every processor.
func loudness(volume Level) Gain {
	const exponent = 108853 // log2(10) / 2, with 16 bits of fraction
	gain, root := float64(Unity), float64(volume)/float64(FullLevel)
	for bit := 1 << 16; bit > 0; bit >>= 1 {
		if exponent&bit != 0 {
			gain *= root
		}
		root = math.Sqrt(root)
	}
	return Gain(gain)
}

// Decibels returns how loud a volume is, as a Sound component has it.
func (volume Level) Decibels() float32 {
	return float32(max(20*math.Log10(float64(loudness(volume))/float64(Unity)), -100))
}

func (s *Settings) level(kind Kind) Level {
	if s.Volumes[kind] == NeverSet {
		return FullLevel
	}
	return clampLevel(s.Volumes[kind])
}

// Switch turns a kind of sound on or off. Effects and voices stop, and do not
// start while they are off. Music runs on unheard, and starts again from its beginning.
func (s *Service) Switch(kind Kind, on bool) {
	changed := s.state.Settings.Off[kind] == on
	s.state.Settings.Off[kind] = !on
	switch {
	case changed && kind == KindMusic:
		s.state.Music.Position = 0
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
