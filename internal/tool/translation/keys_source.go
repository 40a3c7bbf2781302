package translation

import (
	"fmt"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/script/syntax"
)

// Where a global's cell is not a plain number, it may be any of the others.
var (
	anyGlobal   = holder{name: "any global"}
	vagueGlobal = holder{name: "vague global"}
)

func globalAt(cell int32) holder { return holder{name: fmt.Sprint("global ", cell)} }

// flowFinder adds the flow of one script.
type flowFinder struct {
	valueFlow
	script    string
	procs     map[string]*syntax.Proc
	constants map[string]syntax.Expression
	proc      string          // that it is in, or ""
	locals    map[holder]bool // of the procs
}

func (f valueFlow) add(p *program.Program) {
	tree := scene.Tree(p)
	finder := flowFinder{f, p.Name, map[string]*syntax.Proc{}, map[string]syntax.Expression{}, "", map[holder]bool{}}
	for _, proc := range tree.Procs {
		finder.procs[syntax.Fold(proc.Name)] = proc
	}
	for _, constant := range tree.Constants {
		finder.constants[syntax.Fold(constant.Name)] = constant.Value
	}
	finder.block(tree.Body)
}

func (f *flowFinder) named(name string) holder {
	return holder{scope: f.script, name: syntax.Fold(name)}
}

func (f *flowFinder) local(proc, name string) holder {
	return holder{scope: f.script + " " + proc, name: "$" + syntax.Fold(name)}
}

func (f *flowFinder) variable(v *syntax.Variable) holder {
	f.into(nowhere, v.Index)
	if local := f.local(f.proc, v.Name); f.locals[local] {
		return local
	}
	if _, isLook := program.LookNamed(syntax.Fold(v.Name)); isLook {
		return asKey // the look's only strings name files
	}
	return f.named("$" + v.Name)
}

func (f *flowFinder) block(statements []syntax.Statement) {
	for _, s := range statements {
		f.statement(s)
	}
}

func (f *flowFinder) statement(statement syntax.Statement) {
	switch s := statement.(type) {
	case *syntax.Constant:
		f.into(f.named(s.Name), s.Value)
	case *syntax.Declaration:
		f.declare(s)
	case *syntax.Assignment:
		f.into(f.variable(s.Target), s.Value)
	case *syntax.Call:
		f.call(s)
	case *syntax.Proc:
		f.proc = s.Name
		for _, parameter := range s.Parameters {
			f.declare(parameter)
		}
		f.block(s.Body)
		f.proc = ""
	case *syntax.If:
		for _, branch := range s.Branches {
			f.into(nowhere, branch.Condition)
			f.block(branch.Body)
		}
		f.block(s.Else)
	case *syntax.While:
		f.into(nowhere, s.Condition)
		f.block(s.Body)
	case *syntax.For:
		f.into(nowhere, s.From, s.To)
		f.block(s.Body)
	default:
		f.storyStatement(statement)
	}
}

func (f *flowFinder) storyStatement(statement syntax.Statement) {
	switch s := statement.(type) {
	case *syntax.Choice:
		f.into(asShown, s.Speaker, s.Prompt)
		for _, option := range s.Options {
			f.into(asShown, option.Text)
			f.into(nowhere, option.Condition)
			f.block(option.Body)
		}
	case *syntax.Say:
		f.into(asShown, s.Speaker, s.Text)
		f.into(asKey, s.Voice)
	case *syntax.Ask:
		f.into(asShown, s.Speaker, s.Prompt)
	case *syntax.Character:
		f.into(asShown, s.Text)
	case *syntax.Scene:
		f.into(asKey, s.File, s.Length)
	case *syntax.Show:
		f.into(asKey, s.File, s.X, s.Y, s.Fade)
	case *syntax.Hide:
		f.into(nowhere, s.Fade)
	case *syntax.Music:
		f.into(asKey, s.File, s.Fade)
	case *syntax.Sound:
		f.into(asKey, s.File)
	case *syntax.Title:
		f.into(asKey, s.ID, s.Cover, s.Music, s.Language)
	}
}

func (f *flowFinder) declare(d *syntax.Declaration) {
	if f.proc != "" && d.Cell == nil && !d.IsKept {
		f.locals[f.local(f.proc, d.Name)] = true
	}
	own := f.variable(&syntax.Variable{Name: d.Name})
	share := func(to, from holder) { f.link(to, own); f.link(own, from) }
	switch cell, isNumber := d.Cell.(*syntax.Number); {
	case d.Kind != program.String:
	case d.IsKept:
		share(holder{name: own.name}, holder{name: own.name})
	case isNumber && d.Count == nil:
		global := globalAt(cell.Value.Value)
		share(global, global)
		share(anyGlobal, vagueGlobal)
	case d.Cell != nil:
		share(vagueGlobal, anyGlobal)
		f.link(anyGlobal, own)
	}
	f.into(own, d.Value)
}

var pointAt = []opcode.Code{opcode.TakeAddress, opcode.LookupArray, opcode.LookupArrayNegative, opcode.LookupArray2D}

func (f *flowFinder) call(c *syntax.Call) {
	for i, operand := range c.Operands {
		target, toVariable := c.Operands[0].(*syntax.Variable)
		variable, isVariable := operand.(*syntax.Variable)
		switch proc, info := f.procs[syntax.Fold(c.Name)], c.Opcode; {
		case proc != nil && i < len(proc.Parameters):
			f.into(f.local(proc.Name, proc.Parameters[i].Name), operand)
		case info == nil || i >= len(info.Operands):
		case takesName(info.Code, i) || slices.Contains(compare, info.Code):
			f.into(asKey, operand)
		case slices.Contains(pointAt, info.Code) && toVariable && isVariable && i == 1:
			f.link(f.variable(target), f.variable(variable))
			f.link(f.variable(variable), f.variable(target))
		case info.Category == opcode.CategoryCompute && toVariable && i > 0:
			f.partsInto(f.variable(target), c, operand)
		default:
			f.into(asShown, operand)
		}
	}
}

// partsInto notes that a holder gets a value that is made, at some place, of those of some expressions.
func (f *flowFinder) partsInto(to holder, at syntax.Expression, parts ...syntax.Expression) {
	joined := holder{place: at.Start().Place(), scope: "joined"}
	f.valueFlow[to] = append(f.valueFlow[to], origin{joined, true})
	f.into(joined, parts...)
}

// into notes that a holder gets the values of some expressions.
func (f *flowFinder) into(to holder, expressions ...syntax.Expression) {
	for _, expression := range expressions {
		switch e := expression.(type) {
		case *syntax.Text:
			f.link(to, holder{place: e.Place(), name: e.Value})
		case *syntax.Template:
			f.partsInto(to, e, e.Parts...)
		case *syntax.Name:
			f.link(to, f.named(e.Name))
		case *syntax.Variable:
			f.link(to, f.variable(e))
		case *syntax.List:
			f.into(to, e.Items...)
		case *syntax.Unary:
			f.into(nowhere, e.X)
		case *syntax.Chain:
			f.chain(to, e)
		}
	}
}

func (f *flowFinder) chain(to holder, c *syntax.Chain) {
	operands := []syntax.Expression{c.First}
	for _, link := range c.Links {
		operands = append(operands, link.X)
	}
	switch op := c.Links[0].Operator; {
	case op == syntax.Plus:
		f.partsInto(to, c, operands...)
	case op != "==" && op != "!=":
		f.into(nowhere, operands...)
	case len(operands) > 2 || !f.compareFixed(operands[0], operands[1]) && !f.compareFixed(operands[1], operands[0]):
		f.into(asKey, operands...)
	}
}

// compareFixed notes a comparison if its second side is a string or a constant that is one.
func (f *flowFinder) compareFixed(value, fixed syntax.Expression) bool {
	text, isText := fixed.(*syntax.Text)
	if name, isName := fixed.(*syntax.Name); isName {
		text, isText = f.constants[syntax.Fold(name.Name)].(*syntax.Text)
	}
	switch {
	case !isText:
		return false
	case text.Value == "": // which no translation is
		f.into(nowhere, value)
	default:
		f.into(comparedWith(text.Value), value)
		f.into(asKey, fixed)
	}
	return true
}
