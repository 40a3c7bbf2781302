package scene

import (
	"math"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// operation is an operator's opcode for each kind of value, or 0 where it has none.
type operation struct {
	codes    [3]opcode.Code // by program.Kind
	compares bool
}

var operations = map[syntax.Operator]operation{
	"+":  {codes: [3]opcode.Code{opcode.Add, opcode.AddFloat, opcode.Concat}},
	"-":  {codes: [3]opcode.Code{opcode.Sub, opcode.SubFloat}},
	"*":  {codes: [3]opcode.Code{opcode.Mul, opcode.MulFloat}},
	"/":  {codes: [3]opcode.Code{opcode.Div, opcode.DivFloat}},
	"%":  {codes: [3]opcode.Code{opcode.Mod}},
	"==": {codes: [3]opcode.Code{opcode.Eq, opcode.EqFloat, opcode.StringEquals}, compares: true},
	"!=": {codes: [3]opcode.Code{opcode.Ne, opcode.NeFloat, opcode.StringNotEquals}, compares: true},
	"<":  {codes: [3]opcode.Code{opcode.Lt, opcode.LtFloat}, compares: true},
	"<=": {codes: [3]opcode.Code{opcode.Lte, opcode.LteFloat}, compares: true},
	">":  {codes: [3]opcode.Code{opcode.Gr, opcode.GrFloat}, compares: true},
	">=": {codes: [3]opcode.Code{opcode.Gre, opcode.GreFloat}, compares: true},
}

var (
	moves = [...]opcode.Code{opcode.Mov, opcode.MovFloat, opcode.SetString}
	nouns = [...]string{"a whole number", "a float", "a string"}
)

func kindOf(o operand) program.Kind { return o.Type.Kind().Value() }

// nowhere is the wish of a caller that takes a value in any cell.
var nowhere operand

// value returns an operand for an expression, after the code that works it out.
func (l *lowering) value(e syntax.Expression) operand { return l.valueIn(e, nowhere) }

// valueIn is value, but lets the last instruction write to the cell that is wished for.
func (l *lowering) valueIn(e syntax.Expression, wish operand) operand {
	switch e := e.(type) {
	case *syntax.Number:
		return e.Value
	case *syntax.Text:
		return l.program.AddString(l.text(e))
	case wordsOf:
		return l.unmarked(e)
	case *syntax.Template:
		return l.template(e)
	case *syntax.Name:
		return l.symbol(e)
	case *syntax.Variable:
		return l.variable(e)
	case *syntax.List:
		l.errors.Addf(e.Pos, "this is a list: expected a single value")
	case *syntax.Unary:
		return l.unary(e, wish)
	case *syntax.Chain:
		return l.chain(e, wish)
	}
	return operand{}
}

// result returns the cell for an instruction's result.
func (l *lowering) result(kind program.Kind, wish operand) operand {
	if wish != nowhere && kindOf(wish) == kind {
		return wish
	}
	return l.scratch(kind)
}

// typed is value for an expression of one kind.
func (l *lowering) typed(e syntax.Expression, want program.Kind) operand {
	value := l.value(e)
	if e != nil && kindOf(value) != want {
		l.mismatch(e, value, want)
	}
	return value
}

func (l *lowering) mismatch(e syntax.Expression, value operand, want program.Kind) {
	hint := ""
	if want == program.String {
		hint = `, such as "{$n}" for a number's digits`
	}
	l.errors.Addf(e.Start(), "this is %s: expected %s%s", nouns[kindOf(value)], nouns[want], hint)
}

// assign stores an expression's value in a cell. Whole numbers and floats convert.
func (l *lowering) assign(cell operand, e syntax.Expression) {
	value := l.valueIn(e, cell)
	if e != nil && (kindOf(cell) == program.String) != (kindOf(value) == program.String) {
		l.mismatch(e, value, kindOf(cell))
	}
	l.noteLabel(cell, e)
	if value != cell {
		l.emit(moves[kindOf(cell)], cell, value)
	}
}

// spelled returns a value as a string. An integer's digits stay ASCII in a compiled script too.
func (l *lowering) spelled(value operand) operand {
	if kindOf(value) == program.String {
		return value
	}
	code, digits := opcode.ToString, l.scratch(program.String)
	if kindOf(value) == program.Float {
		code = opcode.SetString
	}
	l.emit(code, digits, value)
	return digits
}

func (l *lowering) template(t *syntax.Template) operand {
	parts := l.marked(t.Parts)
	joined := l.spelled(l.value(parts[0]))
	whole := l.scratch(program.String)
	for _, part := range parts[1:] {
		l.emit(opcode.Concat, whole, joined, l.spelled(l.value(part)))
		joined = whole
	}
	return joined
}

func (l *lowering) unary(u *syntax.Unary, wish operand) operand {
	switch u.Operator {
	case syntax.Not:
		return l.truth(u)
	case syntax.Random:
		bound := l.typed(u.X, program.Int)
		result := l.result(program.Int, wish)
		l.emit(opcode.Random, result, bound)
		return result
	}
	x := l.value(u.X)
	if x.Type == program.FloatBits {
		x.Value ^= math.MinInt32 // the sign
		return x
	}
	if kindOf(x) == program.String {
		l.mismatch(u.X, x, program.Int)
	}
	return l.apply(syntax.Link{Pos: u.Pos, Operator: "*"}, x, integer(-1), wish)
}

func isLogical(c *syntax.Chain) bool {
	return c.Links[0].Operator == syntax.And || c.Links[0].Operator == syntax.Or
}

func (l *lowering) chain(c *syntax.Chain, wish operand) operand {
	if isLogical(c) {
		return l.truth(c)
	}
	left, sum := l.value(c.First), nowhere
	for i, link := range c.Links {
		if i == len(c.Links)-1 && wish != nowhere {
			sum = wish
		}
		left = l.apply(link, left, l.value(link.X), sum)
		if left.Type.IsVariable() {
			sum = left
		}
	}
	return left
}

// apply works out one operator.
func (l *lowering) apply(link syntax.Link, a, b, wish operand) operand {
	if folded, ok := fold(link.Operator, a, b); ok {
		return folded
	}
	op, kind := operations[link.Operator], max(kindOf(a), kindOf(b))
	if kind == program.String && link.Operator == syntax.Plus {
		a, b = l.spelled(a), l.spelled(b)
	}
	switch code := op.codes[kind]; {
	case code == 0:
		l.errors.Addf(link.Pos, "%s does not apply to %s: expected numbers on both sides, and whole ones for %%",
			link.Operator, nouns[kind])
	case kind == program.String && kindOf(a) != kindOf(b):
		l.errors.Addf(link.Pos, "%s compares a string with a number: expected two of a kind", link.Operator)
	default:
		if op.compares {
			kind = program.Int
		}
		result := l.result(kind, wish)
		l.emit(code, result, a, b)
		return result
	}
	return operand{}
}

// fold does the arithmetic of whole numbers that are known now, as the VM would.
func fold(op syntax.Operator, a, b operand) (result operand, ok bool) {
	if a.Type != program.Immediate || b.Type != program.Immediate {
		return operand{}, false
	}
	switch x, y := a.Value, b.Value; {
	case op == "+":
		return integer(x + y), true
	case op == "-":
		return integer(x - y), true
	case op == "*":
		return integer(x * y), true
	case op == "/" && y != 0:
		return integer(x / y), true
	case op == "%" && y != 0:
		return integer(x % y), true
	}
	return operand{}, false
}

// truth returns a condition as 1 or 0.
func (l *lowering) truth(e syntax.Expression) operand {
	result, done := l.scratch(program.Int), l.newLabel()
	l.emit(opcode.Mov, result, integer(0))
	l.jumpIf(e, false, done)
	l.emit(opcode.Mov, result, integer(1))
	l.place(done)
	return result
}

// jumpIf goes to a target if a condition comes out as wanted, and otherwise goes on.
func (l *lowering) jumpIf(condition syntax.Expression, wanted bool, target operand) {
	if u, ok := condition.(*syntax.Unary); ok && u.Operator == syntax.Not {
		l.jumpIf(u.X, !wanted, target)
		return
	}
	if c, ok := condition.(*syntax.Chain); ok && isLogical(c) {
		l.jumpIfChain(c, wanted, target)
		return
	}
	value := l.value(condition)
	switch kindOf(value) {
	case program.String:
		l.errors.Addf(condition.Start(), `this is a string: expected a condition, such as $s != ""`)
	case program.Float:
		value = l.apply(syntax.Link{Operator: "!="}, value, integer(0), nowhere)
	}
	if wanted {
		l.emit(opcode.Branch, value, target, goOn)
	} else {
		l.emit(opcode.Branch, value, goOn, target)
	}
}

func (l *lowering) jumpIfChain(c *syntax.Chain, wanted bool, target operand) {
	// One side that is true decides an or, and one that is false an and.
	deciding := c.Links[0].Operator == syntax.Or
	past := l.newLabel()
	decided := past
	if deciding == wanted {
		decided = target
	}
	side := c.First
	for _, link := range c.Links {
		l.jumpIf(side, deciding, decided)
		side = link.X
	}
	l.jumpIf(side, wanted, target)
	l.place(past)
}
