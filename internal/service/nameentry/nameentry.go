// Package nameentry edits a name that the player types, and a recording holds what was typed. A
// game's dialog is no part of a frame, and a window draws it. A story draws its field itself.
package nameentry

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"example.com/maid/components"
	"example.com/maid/internal/asset/charset"
)

// The control characters that the dialog acts on.
const (
	Erase  = '\b'
	Accept = '\n'
	Cancel = '\x1b'
	// Between these two, within one tick, stands what the input method has yet to commit.
	BeginDraft = '\x0e'
	EndDraft   = '\x0f'
)

// keyRunes lets keys stand for them.
var keyRunes = map[components.Key]rune{
	components.KeyBackspace:   Erase,
	components.KeyEnter:       Accept,
	components.KeyNumpadEnter: Accept,
	components.KeyEscape:      Cancel,
}

// maxTyped bounds the bytes of the text, well above any name's.
const maxTyped = 1024

// MaxLetters is how many graphemes can be typed in a story's field.
const MaxLetters = 32

// State is the dialog. Its zero value is closed.
type State struct {
	Open     bool   `stored:"open"`
	Text     string `stored:"text"`
	Draft    string `stored:"draft"`    // of the input method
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
	// InStory makes it the field of an ask. That has neither limit and cannot be cancelled, edits by
	// graphemes, and gives "" for a text that is still the first one.
	InStory bool `stored:"inStory"`
}

// Check has nothing to refuse: any dialog can be edited and closed.
func (*State) Check() error { return nil }

// Start opens the dialog with a text.
func (s *State) Start(text string, rule Rule) {
	*s = State{Open: true, Text: text, Selected: true, Rule: rule}
}

// IsField reports whether a story's field is open.
func (s *State) IsField() bool { return s.Open && s.Rule.InStory }

// HasSelection reports whether typing would replace all that is shown.
func (s *State) HasSelection() bool { return s.Selected && s.Text != "" && s.Draft == "" }

// Shown returns the text as it would be if the input method committed its draft.
func (s *State) Shown() string {
	if s.Selected && s.Draft != "" {
		return s.Draft
	}
	return s.Text + s.Draft
}

// Line is Shown with a caret, unless it is selected.
func (s *State) Line() string {
	if s.HasSelection() {
		return s.Text
	}
	return s.Shown() + "_"
}

// Feed edits the text by a tick's events. It reports whether they have closed the dialog with a name
// that the rule takes and the character set can hold. A story's field needs no set.
func (s *State) Feed(events []components.Event, set *charset.Charset) (name string, accepted bool) {
	inDraft := false
	for _, e := range events {
		switch r := runeOf(e); {
		case r == Cancel && !s.Rule.InStory:
			*s = State{}
			return "", false
		case r == Accept:
			if name = norm.NFC.String(s.Text); s.Rule.InStory && s.Selected {
				name = ""
			}
			s.Problem = s.Rule.problem(name, set)
			if s.Problem == "" {
				*s = State{}
				return name, true
			}
		case r == BeginDraft:
			s.Draft, inDraft = "", true
		case r == EndDraft:
			inDraft = false
		case r != Erase && !s.Rule.takes(r):
		case !inDraft:
			s.edit(r)
		case r != Erase && len(s.Draft) < maxTyped:
			s.Draft += string(r)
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
		s.Text = s.Text[:len(s.Text)-s.Rule.lastSize(s.Text)]
	case s.Rule.InStory && uniseg.GraphemeClusterCount(s.Text+string(r)) > MaxLetters:
	case len(s.Text) < maxTyped:
		s.Text += string(r)
	}
}

// takes reports whether a character can be typed. Persian and some emoji need invisible ones.
func (r Rule) takes(c rune) bool {
	return unicode.IsGraphic(c) || r.InStory && unicode.In(c, unicode.Join_Control, unicode.Other_Grapheme_Extend)
}

// lastSize returns the bytes that Erase takes off a text.
func (r Rule) lastSize(text string) int {
	_, size := utf8.DecodeLastRuneInString(text)
	for letters := uniseg.NewGraphemes(text); r.InStory && letters.Next(); {
		size = len(letters.Str())
	}
	return size
}

// problem tells the player why a name is refused, or returns "".
func (r Rule) problem(name string, set *charset.Charset) string {
	if r.InStory {
		return ""
	}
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
