package scene

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// lineLowering lowers version 1, each line as soon as it is parsed.
type lineLowering struct {
	*lowering
	parser syntax.LineParser
	file   *program.File
	lines  int
}

func newLineLowering(name string) *lineLowering {
	errors := new(syntax.Errors)
	return &lineLowering{
		lowering: newLowering(name, program.Version1, errors),
		parser:   syntax.NewLineParser(errors), file: &program.File{Name: name},
	}
}

func (l *lineLowering) line(text *program.Line) error {
	l.lines++
	s := l.parser.Parse(&syntax.Line{Line: *text, In: l.file})
	l.defineNames(s)
	l.statements(s.Body)
	return l.errors.Err()
}

func compileVersion1(name string, data []byte) (*program.Program, error) {
	l := newLineLowering(name)
	p := l.program
	if err := p.ReadText(data, l.line); err != nil {
		return nil, err
	}
	last := len(p.Instructions) - 1
	if last < 0 || p.Instructions[last].Code != opcode.Exit || slices.Contains(l.labels, integer(p.End())) {
		p.Append(opcode.Exit, max(l.lines, 1), 1)
	}
	for _, f := range l.forwards {
		s, defined := l.symbols[syntax.Fold(f.name.Name)]
		if !defined {
			l.undefined(f.name, "label or constant", " or a const")
			return nil, l.errors.Err()
		}
		l.labels[f.label] = l.settled(s.value)
	}
	l.warnOfUnwritten()
	l.finish()
	return p, nil
}

// forward is the use of a name from further down, for which a label stands until the script ends.
type forward struct {
	name  *syntax.Name
	label int32
}

// symbolAnywhere is symbol for a name whose line may be yet to come.
func (l *lowering) symbolAnywhere(n *syntax.Name) operand {
	if s, defined := l.symbols[syntax.Fold(n.Name)]; defined {
		return l.settled(s.value)
	}
	later := l.newLabel()
	l.forwards = append(l.forwards, forward{n, later.Value})
	return later
}

// firstUse makes an integer of a variable that is not declared.
func (l *lowering) firstUse(ref *syntax.Variable) operand {
	if ref.Index != nil {
		l.errors.Addf(ref.Pos, "%s is not an array: expected a line such as %s before this one",
			program.Quote("$"+ref.Name), program.Quote("int $"+ref.Name+"[10]"))
		return operand{}
	}
	v := &variable{first: l.allocate(program.Int, 1), name: ref.Name, at: ref.Pos}
	l.declare(v)
	return v.first
}

// Is reports whether a file that starts with head seems to be a scene script,
// though perhaps one with mistakes. Version 1 has no signature, so this asks
// that most of the first lines compile, and one of them has an operand.
func Is(head []byte) bool {
	if syntax.IsVersion2(head) {
		return true
	}
	const enough = 100
	text, _ := program.Text(head) // a character that the cut halves only spoils its line
	l := newLineLowering("")
	statements, mistakes, operands := 0, 0, false
	for line := range program.Lines(text) {
		words := strings.FieldsFunc(line, program.IsSeparator)
		if len(words) == 0 || strings.HasPrefix(words[0], "//") {
			continue
		}
		*l.errors = syntax.Errors{}
		if l.line(&program.Line{Text: line}) != nil {
			mistakes++
		} else if len(words) > 1 {
			operands = true
		}
		if statements++; statements == enough {
			break
		}
	}
	return operands && 2*mistakes <= statements
}
