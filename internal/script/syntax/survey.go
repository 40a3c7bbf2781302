package syntax

import (
	"errors"
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
)

// Survey is what a string holds beside its words.
type Survey struct {
	Values []string       // as they are written, in braces
	Open   map[string]int // by style: how many more it opens than it closes
}

// Survey reads a text that is to take the literal's place, in a script that may name some pictures.
func (l Literal) Survey(text string, pictures []string) (Survey, error) {
	p := newParser(program.Version2, new(Errors))
	p.Line, p.inString = &Line{Line: program.Line{Text: l.Quote(text), At: len(`"`)}}, 1
	p.variables, p.constants = l.reader.variables, l.reader.constants
	var parts []Expression
	var written []string
	for {
		if _, closed := p.text(p.pos(), `"`); closed {
			break
		}
		start := p.At - len("{")
		parts = append(parts, p.braced(parts))
		written = append(written, p.Text[start:p.At])
	}
	if mistake, failed := errors.AsType[*program.Error](p.errors.Err()); failed {
		return Survey{}, mistake.Err
	}

	defines := func(name string) bool {
		isLabel := func(label *Label) bool { return Fold(label.Name) == name }
		isConstant := func(c *Constant) bool { return Fold(c.Name) == name }
		script := l.reader.script
		return slices.Contains(pictures, name) ||
			slices.ContainsFunc(script.Labels, isLabel) || slices.ContainsFunc(script.Constants, isConstant)
	}
	s := Survey{Open: map[string]int{}}
	for i, part := range parts {
		if IsMarkup(part, defines) {
			s.addMarkup(part)
		} else {
			s.Values = append(s.Values, written[i])
		}
	}
	return s, nil
}

func (s *Survey) addMarkup(part Expression) {
	switch part := part.(type) {
	case *Form:
		if style, closes := strings.CutPrefix(part.Word, "/"); closes {
			s.Open[style]--
		} else if slices.Contains(Styles, style) {
			s.Open[style]++
		}
	case *Ruby:
		for _, e := range slices.Concat(part.Base, part.Reading) {
			if _, isText := e.(*Text); !isText {
				rest := e.Start().Line.Text[e.Start().At:]
				s.Values = append(s.Values, "{"+rest[:strings.IndexAny(rest, "|}")]+"}")
			}
		}
	}
}
