package scene

import (
	"image"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// directives are the statements that make no instruction. Each gets the index
// of its keyword in the line.
var directives = map[string]func(a *assembler, at int) error{
	"maid":   (*assembler).version,
	"screen": (*assembler).screen,
	"const":  (*assembler).constant,
	"global": (*assembler).declareGlobal,
}

// integers reads the rest of the line, which must be count whole numbers.
func (a *assembler) integers(at, count int, usage string) ([]argument, error) {
	arguments, err := a.arguments()
	if err != nil {
		return nil, err
	}
	if len(arguments) != count {
		return nil, a.Errorf(at, "%s, but has %d", usage, len(arguments))
	}
	for _, arg := range arguments {
		if err := a.mustBeInteger(arg); err != nil {
			return nil, err
		}
	}
	return arguments, nil
}

func (a *assembler) version(at int) error {
	version, err := a.integers(at, 1, "maid takes 1 operand (version)")
	switch {
	case err != nil:
		return err
	case version[0].Value != firstVersion && version[0].Value != syntax.Version:
		return a.Errorf(version[0].at, "this maid does not know version %d of the scene language: expected %d or %d",
			version[0].Value, firstVersion, syntax.Version)
	case a.statements > 1:
		return a.Errorf(at, "the version must be the first instruction")
	}
	return nil
}

func (a *assembler) screen(at int) error {
	sides, err := a.integers(at, 2, "screen takes 2 operands (width height)")
	if err != nil {
		return err
	}
	for _, side := range sides {
		if side.Value < 1 || side.Value > program.MaxSide {
			return a.Errorf(side.at, "a side of the canvas is %d: expected 1 up to the limit of %d",
				side.Value, program.MaxSide)
		}
	}
	p := a.program
	size := image.Pt(int(sides[0].Value), int(sides[1].Value))
	if p.Screen != (image.Point{}) && p.Screen != size {
		return a.Errorf(at, "line %d has set the canvas to %dx%d, and a run has only one size",
			p.ScreenAt.Line, p.Screen.X, p.Screen.Y)
	}
	p.Screen = size
	p.ScreenAt = a.Place(at)
	return nil
}

func (a *assembler) constant(at int) error {
	a.more()
	nameAt, name := a.placedWord()
	if a.more() && a.Take("=") {
		return a.Errorf(a.At-1, "const takes 2 operands (name value), with no = between them")
	}
	values, err := a.arguments()
	switch {
	case err != nil:
		return err
	case len(values) != 1:
		return a.Errorf(at, "const takes 2 operands (name value)")
	case values[0].name != "":
		return a.notYetDefined(values[0])
	case values[0].Type > program.InlineString:
		return a.Errorf(values[0].at, "a constant cannot hold this: expected a number or a string")
	}
	return a.define(nameAt, name, values[0].Operand)
}

// declaration is "$name" or "$name[count]".
type declaration struct {
	at    int
	name  string
	count int32
}

func (a *assembler) declaration(kind program.Kind) (d declaration, err error) {
	a.more()
	d = declaration{at: a.At, count: 1}
	if !a.Take("$") {
		return d, a.Errorf(d.at, "expected a variable to declare, such as $name or $name[10]")
	}
	if d.name, err = a.variableName(d.at); err != nil {
		return d, err
	}
	if earlier, ok := a.variables[syntax.Fold(d.name)]; ok {
		return d, a.Errorf(d.at, "%s is already in use on line %d: declare it once, before its first use",
			program.Quote("$"+d.name), earlier.line)
	}
	if !a.Take("[") {
		return d, nil
	}
	count, err := a.subscript(0)
	if err == nil {
		err = a.mustBeInteger(count)
	}
	switch {
	case err != nil:
	case kind.IsPointer():
		err = a.Errorf(count.at, "there are no arrays of pointers")
	case count.Value < 1 || count.Value > program.MaxCells:
		err = a.Errorf(count.at, "an array of %d cells: expected 1 up to the limit of %d",
			count.Value, program.MaxCells)
	}
	d.count = count.Value
	return d, err
}

func (a *assembler) declareLocals(kind program.Kind) error {
	for more := true; more; more = a.more() {
		d, err := a.declaration(kind)
		if err != nil {
			return err
		}
		first, err := a.allocate(d.at, kind, d.count)
		if err != nil {
			return err
		}
		a.addVariable(d.name, first)
	}
	return nil
}

// declareGlobal reads "global KIND $name CELL".
func (a *assembler) declareGlobal(at int) error {
	a.more()
	kind, ok := syntax.Kinds[syntax.Fold(a.word())]
	if !ok {
		return a.Errorf(at, `global takes a kind, a variable and a cell, as in "global int $gold 5"`)
	}
	d, err := a.declaration(kind)
	if err != nil {
		return err
	}
	cell, err := a.integers(at, 1, "global takes 1 number (cell) after its variable")
	if err != nil {
		return err
	}
	first := cell[0].Value
	if last := program.MaxCells - d.count; first < 0 || first > last {
		return a.Errorf(cell[0].at, "cell %d is outside the limit of %d cells in a bank: expected 0 to %d",
			first, program.MaxCells, last)
	}
	a.addVariable(d.name, program.Operand{Type: kind.Global(), Value: first, Cells: d.count})
	return nil
}
