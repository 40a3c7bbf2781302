package listing

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

type assembler struct {
	*program.Line
	program    *program.Program
	headerRead int           // lines
	comment    program.Place // where the open /* stands, or zero
	labels     map[string]label
	uses       []labelUse
	givenAway  []rune // the characters that warnOfGivenCode has told of
}

type label struct {
	offset int32
	line   int
}

type labelUse struct {
	program.OperandAt
	name  string
	place program.Place
}

// Assemble turns a listing into a program whose strings are in a code page,
// CP932 if that is nil. Its errors are [*program.Error]s that give the file this name.
func Assemble(name string, data []byte, codePage *charset.Charset) (*program.Program, error) {
	p := &program.Program{Name: name, Charset: codePage}
	a := &assembler{Line: &program.Line{File: name, Number: 1}, program: p, labels: map[string]label{}}
	if err := p.ReadText(data, a.statement); err != nil {
		return nil, err
	}
	if a.inComment() {
		return nil, p.ErrorAt(a.comment, errors.New("this comment is never closed: expected */"))
	}
	if a.headerRead < len(headerLines) {
		return nil, a.Errorf(len(a.Text), "the file ends inside the header: expected a line such as %q",
			headerLines[a.headerRead].example)
	}
	for _, use := range a.uses {
		l, ok := a.labels[labelKey(use.name)]
		if !ok {
			return nil, p.ErrorAt(use.place, fmt.Errorf("undefined label %s: expected a line with that name",
				program.Quote(use.name)))
		}
		p.Operands(use.Instruction)[use.Operand].Value = l.offset
	}
	return p, nil
}

func (a *assembler) statement(line *program.Line) error {
	a.Line = line
	if !a.more() {
		return nil
	}
	if a.headerRead < len(headerLines) {
		return a.headerLine()
	}
	at, word := a.placedWord()
	if isLabel(word) {
		return a.defineLabel(at, strings.TrimSuffix(word, ":"))
	}
	info := opcode.NamedInListing(word)
	if info == nil || info.Added {
		word = cmp.Or(word, a.Rest())
		nearest := program.Closest(word, opcode.ListingMnemonics())
		return a.Errorf(at, "unknown mnemonic %s: did you mean %q?", program.Quote(word), nearest)
	}
	return a.instruction(at, word, info)
}

func isLabel(word string) bool {
	return len(word) > len(labelPrefix) && strings.EqualFold(word[:len(labelPrefix)], labelPrefix)
}

// labelKey is the same for labels whose digits are the same number.
func labelKey(name string) string {
	return strings.TrimLeft(strings.ToLower(name[len(labelPrefix):]), "0")
}

func (a *assembler) defineLabel(at int, name string) error {
	if a.more() {
		return a.Errorf(a.At, "a label stands on a line of its own: expected the end of the line")
	}
	if earlier, ok := a.labels[labelKey(name)]; ok {
		return a.Errorf(at, "%s is already defined on line %d", program.Quote(name), earlier.line)
	}
	a.labels[labelKey(name)] = label{a.program.End(), a.Number}
	return nil
}

func (a *assembler) instruction(at int, mnemonic string, info *opcode.Info) error {
	operands := make([]program.Operand, 0, opcode.MaxOperands)
	for i := range info.Operands {
		if !a.more() {
			return a.Errorf(at, "%s takes %s, but has %d", mnemonic, info.Expects(), i)
		}
		o, err := a.operand(info, i)
		if err != nil {
			return err
		}
		operands = append(operands, o)
	}
	if a.more() {
		return a.Errorf(a.At, "%s takes %s, but has more", mnemonic, info.Expects())
	}
	a.program.Append(info.Code, a.Number, a.Place(at).Column, operands...)
	return nil
}
