package syntax

import (
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Role says where a string shows.
type Role uint8

// The roles.
const (
	Stored  Role = iota // in a variable or a constant, or given to a proc: it may show anywhere
	Speaker             // on the name plate
	Speech              // in the text box
	Button
	Drawn // by an opcode such as text
)

// Literal is a string of the source that a reader may come to see.
type Literal struct {
	Pos
	End     int    // in bytes, past the closing quote
	Text    string // between the quotes, with values and doubled braces as they are written
	Role    Role
	Speaker string // of a Speech, as it is written
}

var (
	unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	escaper   = strings.NewReplacer(`"`, `\"`, `\`, `\\`)
)

// Quote returns the string of the source whose Literal has a text.
func Quote(text string) string { return `"` + escaper.Replace(text) + `"` }

func (p *parser) noteLiteral(at Pos) {
	text := p.Text[at.At+1 : p.At-1]
	if strings.Contains(text, `\`) {
		text = unescaper.Replace(text)
	}
	p.script.Literals = append(p.script.Literals, Literal{Pos: at, End: p.At, Text: text})
}

// cast gives a role to the literals from one on.
func (p *parser) cast(first int, role Role, speaker string) {
	for i := first; i < len(p.script.Literals); i++ {
		p.script.Literals[i].Role = role
		p.script.Literals[i].Speaker = strings.Trim(strings.TrimFunc(speaker, program.IsSeparator), `"`)
	}
}

// sortLiterals keeps, of an instruction's literals from one on, those that may show.
func (p *parser) sortLiterals(first int, call *Call) {
	if first == len(p.script.Literals) {
		return
	}
	switch info := opcode.Named(call.Name); {
	case info == nil:
	case info.Code == opcode.Text, info.Code == opcode.RubyText,
		info.Code == opcode.DrawString, info.Code == opcode.DrawDialogueString:
		p.cast(first, Drawn, "")
	case info.Category != opcode.CategoryCompute:
		p.script.Literals = p.script.Literals[:first]
	}
}
