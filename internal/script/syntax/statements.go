package syntax

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Keywords are the first words of each version's statements that are not opcodes, declarations aside.
var Keywords = [...][]string{
	program.Version1: {"const", "global", "maid", "screen"},
	program.Version2: {
		"break", "choice", "const", "continue", "else", "end", "for", "global", "hide", "if", "include",
		"maid", "option", "proc", "return", "say", "scene", "screen", "show", "while",
	},
}

// laterWords start statements too, unless the script has a proc of that name.
var laterWords = []string{"ask", "character", "keep", "music", "sound", "story"}

// MaxOptions bounds the options of a choice.
const MaxOptions = 64

// statement appends what the line stands for.
func (p *parser) statement(body []Statement) []Statement {
	at := p.pos()
	if p.version == program.Version2 && p.Take("$") {
		return append(body, p.assignment(at))
	}
	word := p.word()
	keyword := Fold(word)
	if kind, declares := Kinds[keyword]; declares {
		for more := true; more; more = p.more() {
			body = append(body, p.local(kind))
		}
		return body
	}
	if !slices.Contains(Keywords[p.version], keyword) && !slices.Contains(p.laterWords, keyword) {
		return append(body, p.labelOrCall(at, word))
	}
	var s Statement
	switch keyword {
	case "include":
		return p.include(body, at)
	case "if":
		return append(body, p.ifBlock(at))
	case "while":
		return append(body, p.whileBlock(at))
	case "for":
		return append(body, p.forBlock(at))
	case "proc":
		return append(body, p.procBlock(at))
	case "choice":
		return append(body, p.choiceBlock(at))
	case "maid":
		p.versionLine(at)
		return body
	case "break", "continue", "return":
		s = &Leave{at, keyword}
	case "const":
		s = p.constant()
	case "screen":
		s = p.screen(at)
	case "global":
		s = p.global()
	case "say":
		s = p.say(at)
	case "ask":
		s = p.ask(at)
	case "scene":
		s = p.scene(at)
	case "show":
		s = p.show(at)
	case "keep":
		return p.kept(body)
	case "character":
		s = p.character(at)
	case "story":
		s = p.title(at)
	case "music":
		s = p.music(at)
	case "sound":
		s = p.sound(at)
	case "hide":
		s = p.hide(at)
	default:
		p.At = at.At
		p.strayKeyword()
		return body
	}
	p.endLine()
	return append(body, s)
}

func (p *parser) versionLine(at Pos) {
	operands := p.operands()
	if p.failed || len(operands) != 1 {
		p.failf(at, "maid takes 1 operand (version), but has %d", len(operands))
		return
	}
	switch n, isNumber := operands[0].(*Number); {
	case !isNumber || n.Value.Type != program.Immediate:
		p.failf(operands[0].Start(), "expected a whole number as the version")
	case n.Value.Value < int32(program.Version1) || n.Value.Value > int32(program.Version2):
		p.failf(n.Pos, "this maid does not know version %d of the scene language: expected %d or %d",
			n.Value.Value, program.Version1, program.Version2)
	case p.started:
		p.failf(at, "the version must be the first instruction")
	}
}

func (p *parser) labelOrCall(at Pos, word string) Statement {
	if name, isLabel := strings.CutSuffix(word, ":"); isLabel {
		label := &Label{at, name}
		p.mustBeName(at, name)
		if p.more() {
			p.expected("the end of the line, since a label stands on a line of its own")
		}
		p.script.Labels = append(p.script.Labels, label)
		return label
	}
	call := &Call{Pos: at, Name: word, Opcode: opcode.Named(word)}
	switch {
	case word == "" && p.version == program.Version1:
		p.expected("a mnemonic")
	case word == "":
		p.expected("a statement, such as say before a string")
	case strings.ContainsAny(word[:1], "#;") || strings.HasPrefix(word, "/*"):
		p.failf(at, "unknown mnemonic %s: a comment starts with //", program.Quote(word))
	case call.Opcode == nil && p.version == program.Version1:
		return call // with no procs, the name is the mistake, whatever follows it
	case p.symbol("="):
		p.failf(at, "a variable starts with $: expected %s", program.Quote("$"+word))
	}
	first := len(p.script.Literals)
	call.Operands = p.operands()
	p.sortLiterals(first, call)
	if p.proc != nil {
		p.proc.Calls = append(p.proc.Calls, call)
	}
	return call
}

func (p *parser) mustBeName(at Pos, word string) {
	if !IsSymbolName(word) {
		p.failf(at, "%s cannot be a name: expected a letter, then letters, digits, _, - or .", program.Quote(word))
	}
}

// newName reads the name of a constant, a proc or a picture.
func (p *parser) newName(what string) *Name {
	p.more()
	name := &Name{Pos: p.pos()}
	if name.Name = p.word(); name.Name == "" {
		p.expected(what)
	}
	p.mustBeName(name.Pos, name.Name)
	return name
}

// lastExpression reads an expression that ends the line.
func (p *parser) lastExpression() Expression {
	e := p.expression()
	if p.more() {
		p.expectedOperator("the end of the line")
	}
	return e
}

func (p *parser) assignment(at Pos) Statement {
	a := &Assignment{Pos: at, Target: p.variable(at)}
	if !p.symbol("=") {
		p.expected("= and a value, as in $a = $a + 1")
	}
	a.Value = p.lastExpression()
	return a
}

func (p *parser) constant() Statement {
	name := p.newName("the constant's name")
	if p.symbol("=") {
		p.failf(Pos{p.Line, p.At - 1}, "const takes 2 operands (name value), with no = between them")
	}
	c := &Constant{name.Pos, name.Name, p.operand()}
	p.constants[Fold(c.Name)] = true
	p.script.Constants = append(p.script.Constants, c)
	return c
}

func (p *parser) screen(at Pos) Statement {
	sides := p.operands()
	if len(sides) != 2 {
		p.failf(at, "screen takes 2 operands (width height), but has %d", len(sides))
		return &Screen{Pos: at}
	}
	return &Screen{at, sides[0], sides[1]}
}

// declared reads "$name".
func (p *parser) declared(kind program.Kind) *Declaration {
	p.more()
	d := &Declaration{Pos: p.pos(), Kind: kind}
	switch {
	case !p.Take("$"):
	case p.version == program.Version1:
		d.Name = p.wholeName(d.Pos)
	default:
		d.Name = p.Word(endsName)
	}
	if d.Name == "" {
		p.At = d.At
		p.expected("a variable to declare, such as $name")
	}
	p.variables[Fold(d.Name)] = true
	return d
}

// array reads "$name" or "$name[count]".
func (p *parser) array(kind program.Kind) *Declaration {
	d := p.declared(kind)
	d.Count = p.subscript()
	return d
}

func (p *parser) local(kind program.Kind) *Declaration {
	d := p.array(kind)
	if p.version == program.Version1 || !p.symbol("=") {
		return d
	}
	p.Skip(isBlank)
	if p.peek() == '[' {
		d.Value = p.operand()
	} else {
		d.Value = p.expression()
	}
	return d
}

func (p *parser) kept(body []Statement) []Statement {
	p.more()
	at := p.pos()
	kind, ok := Kinds[Fold(p.word())]
	if !ok {
		p.failf(at, `keep takes a kind and a variable, as in "keep int $endings"`)
	}
	for more := true; more; more = p.more() {
		d := p.local(kind)
		d.IsKept, body = true, append(body, d)
	}
	return body
}

func (p *parser) global() Statement {
	p.more()
	at := p.pos()
	kind, ok := Kinds[Fold(p.word())]
	if !ok {
		p.failf(at, `global takes a kind, a variable and a cell, as in "global int $gold 5"`)
	}
	d := p.array(kind)
	d.Cell = p.operand()
	return d
}

func (p *parser) ifBlock(at Pos) Statement {
	block := &If{Pos: at}
	for start := at; ; {
		branch := Branch{Pos: start, Condition: p.lastExpression()}
		var divided bool
		branch.Body, divided = p.body(at, "else")
		block.Branches = append(block.Branches, branch)
		if !divided {
			return block
		}
		start = Pos{p.Line, p.At - len("else")}
		if !p.keyword("if") {
			break
		}
	}
	if p.more() {
		p.expected("if, or the end of the line")
	}
	block.Else, _ = p.body(at, "")
	return block
}

func (p *parser) whileBlock(at Pos) Statement {
	block := &While{Pos: at, Condition: p.lastExpression()}
	block.Body, _ = p.body(at, "")
	return block
}

func (p *parser) forBlock(at Pos) Statement {
	counter := p.declared(program.Int)
	block := &For{Pos: at, Counter: &Variable{Pos: counter.Pos, Name: counter.Name}}
	if !p.keyword("in") {
		p.expected("in, as in for $i in 0..10")
	}
	block.From = p.expression()
	if !p.symbol("..") {
		p.expected(".. between the first value and the one past the last")
	}
	block.To = p.lastExpression()
	block.Body, _ = p.body(at, "")
	return block
}

func (p *parser) procBlock(at Pos) Statement {
	name := p.newName("the proc's name")
	proc := &Proc{Pos: name.Pos, Name: name.Name}
	for p.more() {
		kind := program.Int
		for _, keyword := range []string{"int", "float", "string"} {
			if p.keyword(keyword) {
				kind = Kinds[keyword]
			}
		}
		proc.Parameters = append(proc.Parameters, p.declared(kind))
	}
	if p.proc != nil {
		p.failf(at, "a proc cannot stand within another: expected the end of %s first", program.Quote(p.proc.Name))
	}
	p.script.Procs = append(p.script.Procs, proc)
	outer := p.proc
	p.proc = proc
	proc.Body, _ = p.body(at, "")
	p.proc = outer
	return proc
}
