package scene

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// symbol is a label or a constant.
type symbol struct {
	value program.Operand
	line  int
}

// variable is a single cell or an array.
type variable struct {
	name      string // as it was first written
	first     program.Operand
	line      int
	written   bool
	firstRead program.Place
}

func (a *assembler) addVariable(name string, first program.Operand) *variable {
	v := &variable{name: name, first: first, line: a.Number}
	a.variables[syntax.Fold(name)] = v
	return v
}

const nameParts = "letters, digits, _, - or ."

func (a *assembler) define(at int, name string, value program.Operand) error {
	if !syntax.IsSymbolName(name) {
		return a.Errorf(at, "%s cannot be a name: expected a letter, then %s", program.Quote(name), nameParts)
	}
	if earlier, ok := a.symbols[syntax.Fold(name)]; ok {
		return a.Errorf(at, "%s is already defined on line %d", program.Quote(name), earlier.line)
	}
	a.symbols[syntax.Fold(name)] = symbol{value, a.Number}
	return nil
}

func (a *assembler) label(at int, name string) error {
	if a.more() {
		return a.Errorf(a.At, "a label stands on a line of its own: expected the end of the line")
	}
	a.lastLabel = a.program.End()
	return a.define(at, name, program.Operand{Value: a.lastLabel})
}

func (a *assembler) undefined(name string) error {
	hint := "expected a line " + program.Quote(name+":") + " or a const"
	if _, ok := a.variables[syntax.Fold(name)]; ok {
		hint = "did you mean " + program.Quote("$"+name) + "?"
	} else if strings.Contains(name, ".") {
		hint = "a file's name goes in double quotes"
	} else if nearest := opcode.Closest(name, slices.Sorted(maps.Keys(a.symbols))); nearest != "" {
		hint = "did you mean " + program.Quote(nearest) + "?"
	}
	return fmt.Errorf("undefined label or constant %s: %s", program.Quote(name), hint)
}

// variableName reads the name after a "$" at this index.
func (a *assembler) variableName(at int) (string, error) {
	name := a.word()
	if !syntax.IsName(name) {
		return "", a.Errorf(at, "%s cannot be a variable: expected $, then %s",
			program.Quote("$"+name), nameParts)
	}
	return name, nil
}

// allocate reserves local cells and returns the first.
func (a *assembler) allocate(at int, kind program.Kind, count int32) (program.Operand, error) {
	first := a.cells[kind]
	if count > program.MaxCells-first {
		return program.Operand{}, a.Errorf(at, "the %s variables would pass the limit of %d cells in a bank",
			kind, program.MaxCells)
	}
	a.cells[kind] += count
	return program.Operand{Type: kind.Local(), Value: first, Cells: count}, nil
}

// lookUp returns a variable. One that is new is an integer.
func (a *assembler) lookUp(at int, name string) (*variable, error) {
	if v, ok := a.variables[syntax.Fold(name)]; ok {
		return v, nil
	}
	if strings.HasPrefix(a.Rest(), "[") {
		return nil, a.Errorf(at, "%s is not an array: expected a line such as %s before this one",
			program.Quote("$"+name), program.Quote("int $"+name+"[10]"))
	}
	first, err := a.allocate(at, program.Int, 1)
	return a.addVariable(name, first), err
}
