package scene

import (
	"cmp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

func (l *lowering) title(t *syntax.Title) {
	if l.program.Title != (program.Title{}) {
		l.errors.Addf(t.Pos, "the story has been named already: expected one such line")
	}
	tidied := func(e syntax.Expression) string { return norm.NFC.String(strings.TrimSpace(l.constantText(e))) }
	name := tidied(t.Name)
	l.program.Title = program.Title{
		Name: name, ID: cmp.Or(tidied(t.ID), name),
		Cover: l.constantText(t.Cover), Music: l.constantText(t.Music), Language: l.languageTag(t.Language),
	}
}

// constantText returns a string that is not blank, or "" if it was left out.
func (l *lowering) constantText(e syntax.Expression) string {
	if e == nil {
		return ""
	}
	if value := l.constant(e); value.Type == program.InlineString {
		if text := l.program.Strings[value.Value]; strings.TrimSpace(text) != "" {
			return text
		}
	}
	l.errors.Addf(e.Start(), "expected some text in double quotes")
	return ""
}

// languageTag returns a tag of BCP 47 in its usual spelling, or "" if it was left out.
func (l *lowering) languageTag(e syntax.Expression) string {
	written := l.constantText(e)
	if written == "" {
		return ""
	}
	tag, err := language.Parse(written)
	if err != nil {
		l.errors.Addf(e.Start(), `%s is no language's tag: expected one such as "en" or "pt-BR"`, program.Quote(written))
	}
	return tag.String()
}
