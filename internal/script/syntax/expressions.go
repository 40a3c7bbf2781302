package syntax

import (
	"slices"
	"strings"
	"unicode"

	"example.com/maid/internal/script/program"
)

// precedence lists the binary operators, from the loosest. Not stands at the empty level.
var precedence = [][]Operator{
	{Or},
	{And},
	nil,
	{"==", "!=", "<=", ">=", "<", ">"},
	{Plus, Negate},
	{"*", "/", "%"},
}

func (p *parser) expression() Expression { return p.nested(func() Expression { return p.level(0) }) }

func (p *parser) nested(parse func() Expression) Expression {
	if p.nesting > MaxDepth {
		p.failf(p.pos(), "the expression is nested past the limit of %d", MaxDepth)
		return nil
	}
	p.nesting++
	e := parse()
	p.nesting--
	return e
}

func (p *parser) level(n int) Expression {
	p.Skip(isBlank)
	at := p.pos()
	switch {
	case n == len(precedence) && p.symbol("-"):
		return &Unary{at, Negate, p.nested(func() Expression { return p.level(n) })}
	case n == len(precedence):
		return p.primary()
	case precedence[n] == nil && p.keyword("not"):
		return &Unary{at, Not, p.nested(func() Expression { return p.level(n) })}
	}
	literals := len(p.script.Literals)
	first := p.level(n + 1)
	var links []Link
	for {
		p.Skip(isBlank)
		link := Link{Pos: p.pos()}
		var found bool
		if link.Operator, found = p.operator(precedence[n]); !found {
			break
		}
		link.X = p.level(n + 1)
		links = append(links, link)
	}
	if links == nil {
		return first
	}
	if op := links[0].Operator; op == "==" || op == "!=" {
		p.cast(literals, Compared, "")
	}
	return &Chain{at, first, links}
}

// primary reads a value that has no operator outside brackets.
func (p *parser) primary() Expression {
	p.Take("+")
	at := p.pos()
	if e, found := p.marked(); found {
		return e
	}
	switch next := p.peek(); {
	case unicode.IsDigit(next) || next == '#' || next == '.' && !strings.HasPrefix(p.Rest(), ".."):
		return p.number(at, p.digits())
	case inName(next) && next != '.' && next != '-':
		return &Name{at, p.name(p.constants)}
	}
	p.notAValue()
	return nil
}

// marked reads a value that its first characters give away, if one comes next.
func (p *parser) marked() (e Expression, found bool) {
	const random = "random("
	at := p.pos()
	switch rest := p.Rest(); {
	case p.Take("$"):
		return p.variable(at), true
	case p.Take(`"`):
		return p.quoted(at, `"`), true
	case p.version == program.Version1:
	case p.inString > 0 && p.Take(`\"`):
		return p.quoted(at, `\"`), true
	case p.Take("("):
		return p.enclosed(at, ")"), true
	case strings.EqualFold(rest[:min(len(rest), len(random))], random):
		p.At += len(random)
		return &Unary{at, Random, p.enclosed(at, ")")}, true
	}
	return nil, false
}

func (p *parser) notAValue() {
	at := p.pos()
	word := p.word()
	p.At = at.At
	isPath := p.version == program.Version1 && strings.Contains(word, "/")
	if isPath || strings.ContainsAny(word, `'“”‘’„「＂\`) {
		p.expected(`a string in straight double quotes (")`)
	} else {
		p.expected("a number, a string, a $variable or a name")
	}
}

// enclosed reads an expression and the bracket that closes it.
func (p *parser) enclosed(opened Pos, closer string) Expression {
	e := p.expression()
	switch {
	case p.symbol(closer):
	case closer == "}" && (p.peek() == '"' || !p.more()):
		p.failf(opened, "this { is not closed: expected }, or {{ for a brace")
	case !p.more():
		p.failf(opened, "this bracket is not closed: expected %s before the end of the line", closer)
	default:
		p.expectedOperator(closer)
	}
	return e
}

// expectedOperator fails after a whole expression, with a hint for the operators of other languages.
func (p *parser) expectedOperator(or string) {
	for _, other := range [][2]string{{"&&", "and"}, {"||", "or"}, {"=", "== to compare"}} {
		if strings.HasPrefix(p.Rest(), other[0]) {
			p.expected(other[1])
			return
		}
	}
	p.expected("an operator or " + or)
}

func (p *parser) number(at Pos, word string) Expression {
	value, err := ParseNumber(word)
	if err != nil {
		p.failf(at, "%w", err)
		return nil
	}
	return &Number{at, value}
}

// variable reads what follows a "$".
func (p *parser) variable(at Pos) *Variable {
	if p.version == program.Version1 {
		return &Variable{Pos: at, Name: p.wholeName(at), Index: p.subscript()}
	}
	v := &Variable{Pos: at, Name: p.name(p.variables)}
	if v.Name == "" {
		p.expected("a variable's name after the $: letters, digits, _, - or .")
	}
	if strings.Contains(v.Name, ".") {
		_, isLook := program.LookNamed(Fold(v.Name))
		p.script.IsStory = p.script.IsStory || isLook
	}
	v.Index = p.subscript()
	return v
}

// subscript reads an index or a length in square brackets, if one comes next.
func (p *parser) subscript() (e Expression) {
	opened := p.pos()
	switch {
	case !p.Take("["):
		return nil
	case p.version == program.Version2:
		return p.enclosed(opened, "]")
	case p.more() && p.peek() != ']':
		e = p.nested(p.operand)
	}
	if e == nil || !p.more() || !p.Take("]") {
		p.failf(opened, "expected one value and then ]")
	}
	return e
}

// quoted reads what follows an opening quote.
func (p *parser) quoted(at Pos, quote string) Expression {
	var parts []Expression
	p.inString++
	for {
		text, closed := p.text(at, quote)
		if text != "" || closed && parts == nil {
			parts = append(parts, &Text{at, text})
		}
		if closed {
			break
		}
		parts = append(parts, p.braced(parts))
	}
	p.inString--
	if p.inString == 0 && !p.failed && p.version == program.Version2 {
		p.noteLiteral(at, parts)
	}
	if text, isPlain := parts[0].(*Text); isPlain && len(parts) == 1 {
		return text
	}
	return &Template{at, parts}
}

// operands reads the rest of the line.
func (p *parser) operands() []Expression {
	const most = 100                     // far more than any opcode takes
	operands := make([]Expression, 0, 8) // on the stack, so that most lines allocate once
	for p.more() {
		if len(operands) == most {
			p.failf(p.pos(), "the line has more than %d operands: expected one statement a line", most)
			break
		}
		operands = append(operands, p.operand())
	}
	return slices.Clone(operands)
}

// operand reads one word of a statement, in which any operator needs parentheses.
func (p *parser) operand() Expression {
	if !p.more() {
		p.notAValue()
		return nil
	}
	at := p.pos()
	if p.version == program.Version1 && p.nesting > maxBrackets {
		p.failf(at, "brackets are nested past the limit of %d", maxBrackets)
		return nil
	}
	e, found := p.marked()
	switch {
	case found:
	case p.Take("["):
		e = p.nested(func() Expression { return p.list(at) })
	default:
		e = p.plainOperand()
	}
	if p.version == program.Version2 && strings.ContainsRune(operatorCharacters, p.peek()) &&
		!strings.HasPrefix(p.Rest(), "//") {
		p.expected(needsParentheses)
	}
	return e
}

const (
	maxBrackets        = 8 // within one another, in version 1
	operatorCharacters = "+-*/%<>=!"
	needsParentheses   = "the next operand; an expression goes in parentheses, as in ($a + 1)"
)

func (p *parser) plainOperand() Expression {
	at := p.pos()
	word := p.word()
	switch bare := strings.TrimLeft(word, operatorCharacters); {
	case p.version == program.Version2 && word != "" && (bare == "" || bare[0] == '$'):
		p.At = at.At
		p.expected(needsParentheses)
	case LooksLikeNumber(word):
		return p.number(at, word)
	case IsName(word):
		return &Name{at, word}
	default:
		p.At = at.At
		p.notAValue()
	}
	return nil
}

// list reads what follows a "[".
func (p *parser) list(at Pos) Expression {
	list := &List{Pos: at}
	for p.more() {
		if p.Take("]") {
			return list
		}
		list.Items = append(list.Items, p.operand())
	}
	p.failf(at, "this list is not closed: expected ] before the end of the line")
	return nil
}
