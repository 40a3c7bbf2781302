// Package nameentry is the dialog in which the player types a name. It is no
// part of a frame: a window draws it, and a recording holds what was typed.
package nameentry

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/maid/components"
	"example.com/maid/internal/asset/charset"
)

// The control characters that the dialog acts on.
const (
	Erase  = '\b'
	Accept = '\n'
	Cancel = '\x1b'
)

// keyRunes lets keys stand for them.
var keyRunes = map[components.Key]rune{
	components.KeyBackspace: Erase,
	components.KeyEnter:     Accept,
	components.KeyEscape:    Cancel,
}

// maxTyped bounds the bytes of the text, well above any name's.
const maxTyped = 1024

// State is the dialog. Its zero value is closed.
type State struct {
	Open     bool   `stored:"open"`
	Text     string `stored:"text"`
	Selected bool   `stored:"selected"` // the text is still the first one, and typing replaces it
	Problem  string `stored:"problem"`  // why it was last refused
	Rule     Rule   `stored:"rule"`
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "name-entry" }

// Rule says which names a game takes.
type Rule struct {
	MaxWidth int  `stored:"maxWidth"` // in half-width characters, which are bytes in a game's scripts
	WideOnly bool `stored:"wideOnly"` // every character must be full-width
}

// Check has nothing to refuse: any dialog can be edited and closed.
func (*State) Check() error { return nil }

// Start opens the dialog with a text.
func (s *State) Start(text string, rule Rule) {
	*s = State{Open: true, Text: text, Selected: true, Rule: rule}
}

// Feed edits the text by a tick's events. It reports whether they have closed
// the dialog with a name that the rule takes and the character set can hold.
func (s *State) Feed(events []components.Event, set *charset.Charset) (name string, accepted bool) {
	for _, e := range events {
		switch r := runeOf(e); {
		case r == Cancel:
			*s = State{}
			return "", false
		case r == Accept:
			name = norm.NFC.String(s.Text)
			s.Problem = s.Rule.problem(name, set)
			if s.Problem == "" {
				*s = State{}
				return name, true
			}
		case r == Erase || unicode.IsGraphic(r):
			s.edit(r)
		}
	}
	return "", false
}

// runeOf returns the character that an event types, or 0.
func runeOf(e components.Event) rune {
	switch e.Kind {
	case components.TextInput:
		return e.Rune
	case components.KeyDown:
		return keyRunes[e.Key]
	}
	return 0
}

func (s *State) edit(r rune) {
	if s.Selected {
		s.Text = ""
	}
	s.Selected = false
	s.Problem = ""
	switch {
	case r == Erase:
		_, size := utf8.DecodeLastRuneInString(s.Text)
		s.Text = s.Text[:len(s.Text)-size]
	case len(s.Text) < maxTyped:
		s.Text += string(r)
	}
}

// problem tells the player why a name is refused, or returns "".
func (r Rule) problem(name string, set *charset.Charset) string {
	width := 0
	for _, c := range name {
		width += set.Width(c)
	}
	_, lacking := set.Encode(name)
	switch {
	case width > r.MaxWidth:
		return fmt.Sprintf("The name is too long: %d full-width characters fit.", r.MaxWidth/2)
	case lacking != nil:
		return fmt.Sprintf("%v.", lacking)
	case r.WideOnly && strings.ContainsFunc(name, func(c rune) bool { return set.Width(c) == 1 }):
		return "Use full-width characters only."
	}
	return ""
}
