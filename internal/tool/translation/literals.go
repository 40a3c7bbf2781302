package translation

import (
	"errors"
	"fmt"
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
	literals := scene.Tree(p).Literals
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
	var changed []*Entry
	texts := map[*Entry]string{}
	for _, e := range t.entries {
		text, ok := t.newText(e)
		if !ok {
			continue
		}
		if err := t.checkBraces(e, text); err != nil {
			t.report(e, BadMarkup, "%v", err)
			continue
		}
		if slices.Contains(e.unlike, text) {
			t.report(e, IsKey, "the story compares this string with %q, so its translation must be another", text)
			continue
		}
		changed, texts[e] = append(changed, e), text
	}
	for len(changed) > 0 {
		var edits []scene.Edit
		for _, e := range changed {
			for _, l := range e.literals {
				edits = append(edits, scene.Edit{Literal: l, NewText: texts[e]})
			}
		}
		edited, err := scene.Edited(t.original, edits)
		if err == nil {
			return edited
		}
		// Only the compiler knows what the constant of {color C} or {w MS} holds.
		mistake, _ := errors.AsType[*program.Error](err)
		culprit := slices.IndexFunc(changed, func(e *Entry) bool {
			return mistake != nil && strings.Contains(texts[e], "{") && e.isOnLineOf(mistake.Place)
		})
		if culprit < 0 {
			t.report(changed[0], BadMarkup, "the translated script does not compile: %v", err)
			break
		}
		t.report(changed[culprit], BadMarkup, "%v", mistake.Err)
		changed = slices.Delete(changed, culprit, culprit+1)
	}
	return t.original
}

func (e *Entry) isOnLineOf(at program.Place) bool {
	return slices.ContainsFunc(e.literals, func(l syntax.Literal) bool {
		return l.Line.File == at.File && l.Line.Number == at.Line
	})
}

// checkBraces lets a translation have markup of its own, but only the values of its source.
func (t *translator) checkBraces(e *Entry, text string) error {
	want, _ := e.literals[0].Survey(e.Source, t.original.Pictures) // it has been compiled
	got, err := e.literals[0].Survey(text, t.original.Pictures)
	if err != nil && strings.Count(text, "{") != strings.Count(text, "}") {
		return errors.New("a brace stands alone: expected {{ or }}")
	} else if err != nil {
		return err
	}
	for _, value := range got.Values {
		if !slices.Contains(want.Values, value) {
			return fmt.Errorf("the source has no %s, and markup is %s", value, syntax.Forms)
		}
	}
	for _, value := range want.Values {
		if !slices.Contains(got.Values, value) {
			return fmt.Errorf("%s is left out", value)
		}
	}
	for _, style := range syntax.Styles {
		switch open := got.Open[style]; {
		case open == want.Open[style]:
		case open > 0:
			return fmt.Errorf("{%s} is not closed: expected {/%[1]s}", style)
		case open < 0:
			return fmt.Errorf("{/%s} closes nothing: expected {%[1]s} before it", style)
		}
	}
	return nil
}
