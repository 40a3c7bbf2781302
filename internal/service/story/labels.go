package story

import (
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
)

// Label is a text of the page, as a proofreader wants to know it.
type Label struct {
	Kind    LabelKind
	Option  int32  // its number among all that are written
	Text    string // marked, and whole even if only a part is on show
	Fit     Fit
	Lacking []rune // that no font has
}

// LabelKind says where a label is.
type LabelKind uint8

// The kinds.
const (
	InBox LabelKind = iota
	OnPlate
	OnButton
)

// Fit says what a name or an option has lost for want of room.
type Fit uint8

// The fits, from the best.
const (
	Fits Fit = iota
	Shrunk
	CutOff
)

// Labels returns those of the page that waits, and whether its text goes on in another box. It
// returns none while a part of the box's text is still to appear.
func (s *Service) Labels() (labels []Label, goesOn bool) {
	p, c, told := &s.state.page, &s.state.choice, s.Telling()
	if _, isAsking := s.Asking(); isAsking || c.isOpen && c.prompt != "" || told.Waits && told.Shown == told.Steps {
		labels, goesOn = append(labels, s.label(InBox, boxText, p.text, 0)), p.rest != ""
		if p.speaker != "" {
			labels = append(labels, s.label(OnPlate, name, p.speaker, s.sizeOf(s.state.look.Plate)))
		}
	}
	for n, o := range c.options[:s.state.Options()] {
		// Many options make small buttons, whatever their words.
		l := s.label(OnButton, buttonOf(n)+1, o.text, s.buttonGrid().textSize)
		l.Option = o.number
		labels = append(labels, l)
	}
	return labels, goesOn
}

func (s *Service) label(kind LabelKind, h components.Handle, text string, fullSize int) Label {
	l := Label{Kind: kind, Text: text}
	t, has := s.World.Text.Get(h)
	if !has {
		return l
	}
	letters := func(marked string) int { return len(strings.Join(strings.Fields(markup.Plain(marked)), "")) }
	if l.Lacking = s.lacking(t); kind != InBox && letters(t.String) < letters(Shown(text)) {
		l.Fit = CutOff
	} else if int(t.Size) < fullSize {
		l.Fit = Shrunk
	}
	return l
}

// Lacking returns the characters of a text that the box could not show.
func (s *Service) Lacking(text string) []rune {
	return s.lacking(components.Text{String: text, Font: s.state.look.Box.Font, Size: int32(s.usualSize())})
}

func (s *Service) lacking(t components.Text) (chars []rune) {
	if label, err := s.core.LayOut(t); err == nil {
		for c := range label.Missing {
			chars = append(chars, c.Char())
		}
	}
	return chars
}
