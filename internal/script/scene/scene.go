// Package scene assembles the scene language, which docs/scene-language.md describes.
//
// Version 1 is one instruction a line, and is assembled here as it is read. Version 2 goes through
// the packages syntax and lower.
package scene

import (
	"maps"
	"slices"
	"strings"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// firstVersion is the version of a script that names none.
const firstVersion = 1

// assembler holds one script's state. Its maps are keyed by folded names.
type assembler struct {
	*program.Line
	program    *program.Program
	statements int
	symbols    map[string]symbol // labels and constants
	variables  map[string]*variable
	cells      [program.Kinds]int32 // locals in use
	forwards   []forward
	lastLabel  int32 // its offset
}

// forward is an operand that names a symbol from further down.
type forward struct {
	program.OperandAt
	name  string
	place program.Place
}

func newAssembler(name string) *assembler {
	return &assembler{
		Line: &program.Line{Number: 1},
		program: &program.Program{
			Name: name, Signature: program.SceneSignature, Charset: charset.UTF8,
			Scene: true, Version: firstVersion,
		},
		symbols:   map[string]symbol{},
		variables: map[string]*variable{},
	}
}

// Is reports whether a file that starts with head seems to be a scene script,
// though perhaps one with mistakes. The language has no signature, so this asks
// that most of the first lines assemble, and one of them has an operand.
func Is(head []byte) bool {
	if syntax.IsVersion2(head) {
		return true
	}
	const enough = 100
	text, _ := program.Text(head) // a character that the cut halves only spoils its line
	a := newAssembler("")
	mistakes, operands := 0, false
	for line := range program.Lines(text) {
		before := a.statements
		if err := a.statement(&program.Line{Text: line}); err != nil {
			mistakes++
		} else if a.statements > before && len(strings.FieldsFunc(line, program.IsSeparator)) > 1 {
			operands = true
		}
		if a.statements == enough {
			break
		}
	}
	return operands && 2*mistakes <= a.statements
}

// Assemble turns a scene script that includes no other into a program.
func Assemble(name string, data []byte) (*program.Program, error) {
	return Compile(name, data, Options{})
}

func assembleFirstVersion(name string, data []byte) (*program.Program, error) {
	a := newAssembler(name)
	p := a.program
	if err := p.ReadText(data, a.statement); err != nil {
		return nil, err
	}
	if err := a.resolveForwards(); err != nil {
		return nil, err
	}
	if a.lastLabel == p.End() || p.Instructions[len(p.Instructions)-1].Code != opcode.Exit {
		p.Append(opcode.Exit, a.Number, 1)
	}
	a.warnOfUnwritten()
	for kind, used := range a.cells {
		p.Locals[kind] = uint32(used) + 1 // AGE's compiler leaves one spare
	}
	return p, nil
}

func (a *assembler) statement(line *program.Line) error {
	a.Line = line
	if !a.more() {
		return nil
	}
	a.statements++
	at, word := a.placedWord()
	if name, isLabel := strings.CutSuffix(word, ":"); isLabel {
		return a.label(at, name)
	}
	if info := opcode.Named(word); info != nil {
		return a.instruction(at, word, info)
	}
	if kind, ok := syntax.Kinds[syntax.Fold(word)]; ok {
		return a.declareLocals(kind)
	}
	if directive := directives[syntax.Fold(word)]; directive != nil {
		return directive(a, at)
	}
	return a.unknownMnemonic(at, word)
}

func (a *assembler) unknownMnemonic(at int, word string) error {
	switch {
	case word == "":
		return a.Errorf(at, "found %s: expected a mnemonic", program.Quote(a.Rest()))
	case strings.ContainsAny(word[:1], "#;") || strings.HasPrefix(word, "/*"):
		return a.Errorf(at, "unknown mnemonic %s: a comment starts with //", program.Quote(word))
	}
	keywords := slices.Concat(slices.Sorted(maps.Keys(directives)), slices.Sorted(maps.Keys(syntax.Kinds)))
	nearest := opcode.Closest(word, append([]string{opcode.Nearest(word)}, keywords...))
	return a.Errorf(at, "unknown mnemonic %s: did you mean %q?", program.Quote(word), nearest)
}

func (a *assembler) instruction(at int, mnemonic string, info *opcode.Info) error {
	arguments, err := a.arguments()
	if err != nil {
		return err
	}
	place := a.Place(at)
	if want := len(info.Operands); len(arguments) != want {
		if len(arguments) > want {
			at = arguments[want].at
		}
		return a.Errorf(at, "%s takes %s, but has %d", mnemonic, info.Expects(), len(arguments))
	}
	operands := make([]program.Operand, len(arguments))
	for i, arg := range arguments {
		fault := syntax.Misfit(info, i, arg.Type == program.InlineArray, arg.Type.IsVariable())
		if fault != "" {
			return a.Errorf(arg.at, "operand %d (%s) of %s %s", i+1, info.Operands[i].Name, mnemonic, fault)
		}
		operands[i] = arg.Operand
		a.noteUse(info, i, arg)
		if arg.name != "" {
			operand := program.OperandAt{Instruction: len(a.program.Instructions), Operand: i}
			a.forwards = append(a.forwards, forward{operand, arg.name, a.Place(arg.at)})
		}
	}
	code := info.Code
	if code == opcode.Mov && operands[0].Type.Kind().Value() == program.Float {
		code = opcode.MovFloat // mov would cut off the fraction
	}
	a.program.Append(code, place.Line, place.Column, operands...)
	return nil
}

func (a *assembler) resolveForwards() error {
	for _, f := range a.forwards {
		s, ok := a.symbols[syntax.Fold(f.name)]
		if !ok {
			return a.program.ErrorAt(f.place, a.undefined(f.name))
		}
		a.program.Operands(f.Instruction)[f.Operand] = s.value
	}
	return nil
}
