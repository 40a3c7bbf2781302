package story

import (
	"cmp"

	"example.com/maid/internal/service"
	"example.com/maid/internal/service/settings"
)

// isBeside reports whether the box is left off the canvas, since the window hides it or shows it elsewhere.
func (s *Service) isBeside() bool { return s.Dialogue.Settings.Reading.Is(settings.BoxAway) }

// Follow makes the box, the buttons and the field anew, if the reader has had other preferences for them.
func (s *Service) Follow(before settings.Preferences) error {
	now, nobody := s.Dialogue.Settings.Reading, service.Caller{}
	differs := func(p settings.Preference) bool { return now[p] != before[p] }
	if !differs(settings.TextSize) && !differs(settings.BoxAway) && !differs(settings.OptionsAway) {
		return nil
	}
	s.World.EraseRange(between(buttons, lastUsed))
	s.World.EraseRange(between(field, okMark)) // which its next poll brings back
	err := s.Redraw(nobody)
	if s.state.choice.isOpen {
		return cmp.Or(err, s.showButtons(nobody))
	}
	return err
}

// IsPageRead reports whether the reader has ever turned the latest page.
func (s *Service) IsPageRead() bool { return s.Profile.HasRead(s.state.page.id) }
