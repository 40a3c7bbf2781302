package syntax

import (
	"strings"
	"unicode"

	"example.com/maid/internal/script/program"
)

// WithoutComments returns a script of any version, or a file that one includes, without its comments.
// All else keeps its line and its column.
func WithoutComments(source string) string {
	var bare strings.Builder
	for text := range program.Lines(source) {
		p := newParser(program.Version2, new(Errors))
		p.Line = &Line{Line: program.Line{Text: text}}
		for p.more() {
			if at := p.pos(); p.Take(`"`) {
				p.skipString(at)
			} else if p.word() == "" {
				p.At++ // a bracket
			}
		}
		bare.WriteString(strings.TrimRightFunc(text[:p.At], unicode.IsSpace) + "\n")
	}
	return bare.String()
}

// skipString passes over a string whose values may hold strings. If its braces make no sense, they
// are letters, as they are in version 1 and in the pattern of a character's pictures.
func (p *parser) skipString(opened Pos) {
	start := p.At
	if p.quoted(opened, `"`); p.failed {
		p.At, p.failed = start, false
		plain := lexer{Line: p.Line, version: program.Version1, errors: p.errors}
		plain.text(opened, `"`)
	}
}
