package story

import (
	"cmp"

	"example.com/maid/components"
)

// Speaker is a name on the plate.
type Speaker struct {
	Name  string          `stored:"name"`
	Color components.ARGB `stored:"color"` // of the plate; 0 leaves it to the look
}

// NameCharacter says what a character is called from now on.
func (s *Service) NameCharacter(character string, as Speaker) {
	if s.state.characters == nil {
		s.state.characters = map[string]Speaker{}
	}
	s.state.characters[character] = as
}

// Character returns what a character is called. One whose script has not run goes by its name there.
func (s *Service) Character(character string) Speaker {
	return cmp.Or(s.state.characters[character], Speaker{Name: character})
}

// SpeakerLook is the look of one speaker's page.
type SpeakerLook struct {
	Look
	Color components.ARGB // the speaker's own, or 0
}

// For returns the look of a speaker's page: the plate has the speaker's colour, and ink that shows on it.
func (l Look) For(who Speaker) SpeakerLook {
	if who.Color == 0 {
		return SpeakerLook{Look: l}
	}
	l.Plate.Ground = who.Color.RGB().WithAlpha(l.Plate.Ground.Alpha())
	if IsLight(who.Color.RGB()) == IsLight(l.Plate.Ink) && l.Plate.Picture.Name == "" {
		l.Plate.Ink ^= 0xffffff
	}
	return SpeakerLook{l, who.Color}
}
