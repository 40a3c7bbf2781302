package translation

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/script/syntax"
)

// A scene script of version 2 is translated in its source, and compiled again. There each string is
// whole, with its {values}, which the instructions have taken apart.

// inSource is the operand of an entry that is a literal of the source.
const inSource = -2

func hasLiterals(p *program.Program) bool { return p.Version == program.Version2 }

// literalEntries returns an entry for each string that may show, but only one for a speaker's name.
func literalEntries(p *program.Program) (entries []*Entry) {
	literals := scene.Literals(p)
	compared := map[string]bool{}
	for _, l := range literals {
		compared[l.Text] = compared[l.Text] || l.Role == syntax.Compared
	}
	speakers := map[string]*Entry{}
	for _, l := range literals {
		seemsKey := compared[l.Text] || fileName.MatchString(l.Text)
		if l.Role == syntax.Compared || l.Role == syntax.Stored && seemsKey {
			continue
		}
		e := speakers[l.Text]
		if e == nil || l.Role != syntax.Speaker {
			e = &Entry{Source: l.Text, Place: l.Place(), operand: inSource}
			entries = append(entries, e)
		}
		if l.Role == syntax.Speaker {
			speakers[l.Text] = e
		}
		e.literals = append(e.literals, l)
	}
	return entries
}

// translateLiterals returns the program with the translations of its entries.
func (t *translator) translateLiterals() *program.Program {
	var edits []scene.Edit
	var last *Entry
	for _, e := range t.entries {
		text, ok := t.newText(e)
		if !ok || !t.hasSameValues(e, text) {
			continue
		}
		last = e
		for _, l := range e.literals {
			// A string has no line breaks, and a story breaks its own lines.
			edits = append(edits, scene.Edit{Literal: l, NewText: strings.ReplaceAll(text, "\n", " ")})
		}
	}
	if last == nil {
		return t.original
	}
	edited, err := scene.Edited(t.original, edits)
	if err != nil {
		t.report(last, BadMarkup, "the translated script does not compile: %v", err)
		return t.original
	}
	return edited
}

func (t *translator) hasSameValues(e *Entry, text string) bool {
	want, _ := valuesIn(e.Source)
	got, paired := valuesIn(text)
	if !paired {
		t.report(e, BadMarkup, "a brace stands alone: expected {{ or }}")
		return false
	}
	for _, value := range got {
		if !slices.Contains(want, value) {
			t.report(e, BadMarkup, "the source has no %s", value)
			return false
		}
	}
	for _, value := range want {
		if !slices.Contains(got, value) {
			t.report(e, BadMarkup, "%s is left out", value)
			return false
		}
	}
	return true
}

// valuesIn returns a string's values with their braces, and whether every brace has its partner.
func valuesIn(text string) (values []string, paired bool) {
	start, depth := 0, 0
	for i := 0; i < len(text) && depth >= 0; i++ {
		switch {
		case depth == 0 && (strings.HasPrefix(text[i:], "{{") || strings.HasPrefix(text[i:], "}}")):
			i++
		case text[i] == '{':
			if depth == 0 {
				start = i
			}
			depth++
		case text[i] == '}':
			depth--
			if depth == 0 {
				values = append(values, text[start:i+1])
			}
		}
	}
	return values, depth == 0
}
