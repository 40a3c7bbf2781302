package reader

import (
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/service/story"
)

// Spoken is what a screen reader is to get: the story's page and options, or else the open screen.
type Spoken struct {
	Text    string
	Options []string // for [Reader.Choose]
	Lit     string   // the one that Enter takes
}

// choosable is something that a screen reader offers.
type choosable struct {
	name  string
	isLit bool
	press func()
}

func (r *Reader) spoken() (lines []string, options []choosable) {
	if !r.hasStory() {
		return nil, nil
	}
	s, err := r.refresh()
	if err != nil {
		return nil, nil
	}
	add := func(n int) {
		for i, p := range s.row(n).parts {
			if p.name != "" && p.press != nil {
				options = append(options, choosable{p.name, r.IsOpen() && s.focus == spot{n, i}, p.press})
			} else if p.name != "" && p.name != s.heading {
				lines = append(lines, p.name)
			}
		}
	}
	if r.IsOpen() {
		lines = []string{s.heading}
		for n := range s.shown {
			add(n)
		}
	} else {
		lines, options = r.spokenStory()
	}
	add(fixedRow)
	return lines, options
}

func (r *Reader) spokenStory() (lines []string, options []choosable) {
	s := r.script().Story
	lines = []string{markup.Plain(s.Told())}
	if speaker := s.Telling().Speaker; speaker != "" {
		lines[0] = markup.Plain(speaker) + ": " + lines[0]
	}
	for n, o := range s.Offered() {
		options = append(options, choosable{markup.Plain(o.Text), n == s.Lit(), func() { r.choose(o) }})
	}
	if len(options) == 0 {
		options = []choosable{{name: r.word(story.WordAdvance), press: func() { r.tap(components.KeyEnter) }}}
	}
	return lines, options
}

// Spoken returns what is on show, in words.
func (r *Reader) Spoken() (s Spoken) {
	lines, options := r.spoken()
	s.Text = strings.TrimSpace(strings.Join(lines, "\n"))
	for _, o := range options {
		if s.Options = append(s.Options, o.name); o.isLit {
			s.Lit = o.name
		}
	}
	return s
}

// Choose takes one of the spoken options, in the next update.
func (r *Reader) Choose(option int) { r.chosen = append(r.chosen, option) }

func (r *Reader) takeChosen() {
	for _, n := range r.chosen {
		if _, options := r.spoken(); n >= 0 && n < len(options) {
			r.use(part{press: options[n].press})
		}
	}
	r.chosen = r.chosen[:0]
}
