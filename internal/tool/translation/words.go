package translation

import (
	"regexp"
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/story"
)

// A story with a title has the reader's screens. Their words and that title are entries that no
// instruction shows, and that may stay as they are.

// screens stands for a script's name in their ids. A real one is in capitals.
const screens = "reader"

// value is what a screen fills in, such as {n}.
var value = regexp.MustCompile(`\{[^{}]*\}`)

// wordsOf returns those entries for some scripts.
func wordsOf(scripts []*script) (words []*Entry) {
	add := func(text, note string) {
		if values := value.FindAllString(text, -1); values != nil {
			note += " Keep " + strings.Join(values, " and ") + ", which maid fills in."
		}
		if !slices.ContainsFunc(words, func(e *Entry) bool { return e.Source == text }) {
			words = append(words, &Entry{ID: idOf(screens, text), Source: text, note: note})
		}
	}
	for _, s := range scripts {
		if title := s.Entry().Title.Name; title != "" && s.candidate.Start == nil {
			add(title, "The story's title.")
		}
	}
	if words == nil {
		return nil
	}
	for _, word := range story.Words {
		add(string(word), "On the reader's screens.")
	}
	return words
}

// translateWords returns the translations of the project's words, by their sources.
func (p *Project) translateWords(f *File) (words map[string]string, findings []Finding) {
	words = map[string]string{}
	valuesOf := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(value.FindAllString(text, -1))))
	}
	t := translator{version: &version{original: p.scripts[0].Entry(), texts: map[*Entry]string{}}, file: f}
	for _, e := range p.words {
		switch text, ok := t.newText(e); {
		case !ok:
		case !slices.Equal(valuesOf(text), valuesOf(e.Source)):
			t.report(e, BadMarkup, "expected the same values in braces as in %s", program.Quote(e.Source))
		default:
			words[e.Source] = strings.ReplaceAll(text, "\n", " ")
		}
	}
	return words, t.findings
}
