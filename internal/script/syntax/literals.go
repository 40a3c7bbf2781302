package syntax

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
)

// Role says where a string shows.
type Role uint8

// The roles.
const (
	Stored   Role = iota // in a variable or a constant, or given to a proc: it may show anywhere
	Speaker              // on the name plate
	Shown                // in the text box, on a button, or by an opcode such as text
	Compared             // with another, so that the script may depend on its spelling
)

// Literal is a string of the source that a reader may come to see.
type Literal struct {
	Pos
	End     int    // in bytes, past the closing quote
	Text    string // between the quotes, with values and doubled braces as they are written
	Role    Role
	Speaker string // of a say, as it is written

	reader *parser // which knows the script's names
}

var (
	unescaper   = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	escapes     = []string{`"`, `\"`, `\`, `\\`, "\r\n", "{br/}", "\n", "{br/}", "\r", "{br/}"}
	escaper     = strings.NewReplacer(escapes...)
	breakKeeper = strings.NewReplacer(append([]string{`\\n`, `\\n`, `\n`, `\n`}, escapes...)...)
)

// Quote returns the string of the source that would have another text in the literal's place. In
// that text \n stays a line break, unless the literal has it only as a backslash and an n.
func (l Literal) Quote(text string) string {
	written := l.Line.Text[l.At:l.End]
	switch {
	case text == l.Text:
		return written
	case strings.Contains(l.Text, `\n`) && !strings.Contains(strings.ReplaceAll(written, `\\`, " "), `\n`):
		return `"` + escaper.Replace(text) + `"`
	}
	return `"` + breakKeeper.Replace(text) + `"`
}

// noteLiteral notes the string that has just been read, if it has any words of its own.
func (p *parser) noteLiteral(at Pos, parts []Expression) {
	if !slices.ContainsFunc(parts, hasWords) {
		return
	}
	text := p.Text[at.At+1 : p.At-1]
	if strings.Contains(text, `\`) {
		text = unescaper.Replace(text)
	}
	p.script.Literals = append(p.script.Literals, Literal{Pos: at, End: p.At, Text: text, reader: p})
}

func hasWords(part Expression) bool {
	if ruby, isRuby := part.(*Ruby); isRuby {
		return slices.ContainsFunc(slices.Concat(ruby.Base, ruby.Reading), hasWords)
	}
	text, isText := part.(*Text)
	return isText && strings.TrimSpace(text.Value) != ""
}

// cast gives a role to the literals from one on.
func (p *parser) cast(first int, role Role, speaker string) {
	for i := first; i < len(p.script.Literals); i++ {
		if l := &p.script.Literals[i]; l.Role != Compared {
			l.Role, l.Speaker = role, strings.Trim(speaker, `"`)
		}
	}
}

// sortLiterals keeps, of an instruction's literals from one on, those that may show.
func (p *parser) sortLiterals(first int, call *Call) {
	if first == len(p.script.Literals) {
		return
	}
	switch info := call.Opcode; {
	case info == nil:
	case info.Code == opcode.Text, info.Code == opcode.RubyText,
		info.Code == opcode.DrawString, info.Code == opcode.DrawDialogueString:
		p.cast(first, Shown, "")
	case info.Category != opcode.CategoryCompute:
		p.script.Literals = p.script.Literals[:first]
	}
}
