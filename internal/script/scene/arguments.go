package scene

import (
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// Bounds on the work that one line can ask for.
const (
	maxNesting   = 8   // of brackets
	maxArguments = 100 // far more than any opcode takes
)

// argument is an operand as it was written.
type argument struct {
	program.Operand
	at       int       // its index in the line
	name     string    // of a symbol that is not defined yet
	variable *variable // that it is, or is an element of
}

func endsWord(r rune) bool { return r == '"' || r == '[' || r == ']' || program.IsSeparator(r) }

// more goes to the next word, and reports whether the line has one.
func (a *assembler) more() bool {
	a.Skip(program.IsSeparator)
	return a.Rest() != "" && !strings.HasPrefix(a.Rest(), "//")
}

func (a *assembler) word() string { return a.Word(endsWord) }

// placedWord also returns the index at which the word starts.
func (a *assembler) placedWord() (at int, word string) {
	at = a.At
	return at, a.word()
}

// arguments reads the rest of the line.
func (a *assembler) arguments() (arguments []argument, err error) {
	for a.more() {
		if len(arguments) == maxArguments {
			const expected = "expected one instruction a line"
			return nil, a.Errorf(a.At, "the line has more than %d operands: %s", maxArguments, expected)
		}
		arg, err := a.argument(0)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, arg)
	}
	return arguments, nil
}

func (a *assembler) argument(depth int) (arg argument, err error) {
	arg.at = a.At
	switch {
	case depth > maxNesting:
		err = a.Errorf(arg.at, "brackets are nested past the limit of %d", maxNesting)
	case a.Take(`"`):
		arg.Operand, err = a.quoted(arg.at)
	case a.Take("$"):
		return a.reference(arg.at, depth)
	case a.Take("["):
		arg.Operand, err = a.list(arg.at, depth)
	case a.Take("]"):
		err = a.Errorf(arg.at, "this ] closes nothing")
	default:
		return a.literal()
	}
	return arg, err
}

// literal reads a number, a label or a constant.
func (a *assembler) literal() (arg argument, err error) {
	arg.at = a.At
	switch word := a.word(); {
	case syntax.LooksLikeNumber(word):
		if arg.Operand, err = syntax.ParseNumber(word); err != nil {
			err = a.Errorf(arg.at, "%w", err)
		}
	case syntax.IsName(word):
		s, defined := a.symbols[syntax.Fold(word)]
		arg.Operand = s.value
		if !defined {
			arg.name = word
		}
	case strings.ContainsAny(word, `'“”‘’„「＂/\`):
		err = a.Errorf(arg.at, `found %s: expected a string in straight double quotes (")`, program.Quote(word))
	default:
		const expected = "a number, a string, a $variable or a name"
		err = a.Errorf(arg.at, "found %s: expected %s", program.Quote(word), expected)
	}
	return arg, err
}

// quoted reads a string whose opening quote is at this index.
func (a *assembler) quoted(at int) (program.Operand, error) {
	var text strings.Builder
	for a.Rest() != "" {
		switch {
		case a.Take(`"`):
			return a.program.AddString(text.String()), nil
		case a.Take(`\"`), a.Take(`\\`):
		default:
			a.At++
		}
		text.WriteByte(a.Text[a.At-1])
	}
	const problem = `this string has no closing quote: expected " before the end of the line`
	return program.Operand{}, a.Errorf(at, problem)
}

// list reads the numbers after a "[" at this index.
func (a *assembler) list(at, depth int) (program.Operand, error) {
	var values []int32
	for a.more() {
		if a.Take("]") {
			return a.program.AddArray(values), nil
		}
		arg, err := a.argument(depth + 1)
		if err == nil {
			err = a.mustBeInteger(arg)
		}
		if err != nil {
			return program.Operand{}, err
		}
		values = append(values, arg.Value)
	}
	return program.Operand{}, a.Errorf(at, "this list is not closed: expected ] before the end of the line")
}

// reference reads a variable or an array's element, after a "$" at this index.
func (a *assembler) reference(at, depth int) (argument, error) {
	name, err := a.variableName(at)
	if err != nil {
		return argument{}, err
	}
	v, err := a.lookUp(at, name)
	if err != nil {
		return argument{}, err
	}
	arg := argument{Operand: v.first, at: at, variable: v}
	if a.Take("[") {
		arg.Operand, err = a.element(at, v.first, depth)
	}
	return arg, err
}

// element reads the subscript of an array that starts at this index.
func (a *assembler) element(at int, cell program.Operand, depth int) (program.Operand, error) {
	index, err := a.subscript(depth)
	switch {
	case err != nil:
		return cell, err
	case index.name != "":
		return cell, a.notYetDefined(index)
	case index.Type.Kind().Value() != program.Int || index.Type == program.InlineArray:
		return cell, a.Errorf(index.at, "expected a whole number or an integer variable as the index")
	case index.Type.IsVariable() || cell.Type.Kind().IsPointer():
		a.noteRead(index)
		return a.pointTo(at, cell, index.Operand)
	case index.Value < 0 || index.Value >= cell.Cells:
		return cell, a.Errorf(index.at, "index %d is outside the array: expected 0 to %d",
			index.Value, cell.Cells-1)
	}
	cell.Value += index.Value
	cell.Element = index.Value
	return cell, nil
}

// pointTo emits the instruction that finds an element at run time, and returns
// the pointer that it binds. Each use has its own, since a callback may run
// between the binding and the last read.
func (a *assembler) pointTo(at int, array, index program.Operand) (program.Operand, error) {
	pointer, err := a.allocate(at, array.Type.Kind().Pointer(), 1)
	a.program.Append(opcode.LookupArray, a.Number, a.Place(at).Column, pointer, array, index)
	return pointer, err
}

// subscript reads what stands between a "[" and its "]".
func (a *assembler) subscript(depth int) (argument, error) {
	open := a.At - 1
	if a.more() && !a.Take("]") {
		arg, err := a.argument(depth + 1)
		if err != nil || (a.more() && a.Take("]")) {
			return arg, err
		}
	}
	return argument{}, a.Errorf(open, "expected one value and then ]")
}

func (a *assembler) mustBeInteger(arg argument) error {
	switch {
	case arg.name != "":
		return a.notYetDefined(arg)
	case arg.Type != program.Immediate:
		return a.Errorf(arg.at, "expected a whole number or a constant")
	}
	return nil
}

func (a *assembler) notYetDefined(arg argument) error {
	return a.Errorf(arg.at, "%s is not defined yet: expected a number, or a constant from an earlier line",
		program.Quote(arg.name))
}
