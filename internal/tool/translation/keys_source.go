package translation

import (
	"fmt"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/script/syntax"
)

// In a script of version 2, a string is a key if its value may come to be compared, or to name a file:
// by way of any constants, variables and parameters.

// holder is a string of the source, by its place, or something that has a name.
type holder struct {
	place       program.Place
	scope, name string
}

// asKey is the holder that stands for each use as a key.
var asKey = holder{name: "key"}

// valueFlow has, for each holder, those that it may get a value from.
type valueFlow map[holder][]holder

// keys returns all that a key may come from.
func (f valueFlow) keys() map[holder]bool {
	found := map[holder]bool{}
	for left := []holder{asKey}; len(left) > 0; left = left[1:] {
		for _, from := range f[left[0]] {
			if !found[from] {
				found[from], left = true, append(left, from)
			}
		}
	}
	return found
}

// flowFinder adds the flow of one script.
type flowFinder struct {
	valueFlow
	script string
	procs  map[string]*syntax.Proc
	proc   string            // that it is in, or ""
	locals map[holder]bool   // of the procs
	shared map[string]holder // the globals and the kept variables, which other scripts may have
}

func (f valueFlow) add(p *program.Program) {
	tree := scene.Tree(p)
	finder := flowFinder{f, p.Name, map[string]*syntax.Proc{}, "", map[holder]bool{}, map[string]holder{}}
	for _, proc := range tree.Procs {
		finder.procs[proc.Name] = proc
	}
	finder.block(tree.Body)
	for name, shared := range finder.shared {
		own := holder{scope: p.Name, name: name}
		f[own], f[shared] = append(f[own], shared), append(f[shared], own)
	}
}

func (f *flowFinder) local(proc, name string) holder {
	return holder{scope: f.script + " " + proc, name: "$" + name}
}

func (f *flowFinder) variable(name string) holder {
	if local := f.local(f.proc, name); f.locals[local] {
		return local
	}
	return holder{scope: f.script, name: "$" + name}
}

func (f *flowFinder) block(statements []syntax.Statement) {
	for _, s := range statements {
		f.statement(s)
	}
}

// nowhere is the holder of the values that are only shown or tested.
var nowhere holder

func (f *flowFinder) statement(statement syntax.Statement) {
	switch s := statement.(type) {
	case *syntax.Constant:
		f.into(holder{scope: f.script, name: s.Name}, s.Value)
	case *syntax.Declaration:
		f.declare(s)
	case *syntax.Assignment:
		f.into(f.variable(s.Target.Name), s.Value)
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
		f.block(s.Body)
	case *syntax.Choice:
		for _, option := range s.Options {
			f.into(nowhere, option.Condition)
			f.block(option.Body)
		}
	case *syntax.Say:
		f.into(nowhere, s.Text)
		f.into(asKey, s.Voice)
	case *syntax.Scene:
		f.into(asKey, s.File)
	case *syntax.Show:
		f.into(asKey, s.File)
	case *syntax.Music:
		f.into(asKey, s.File)
	case *syntax.Sound:
		f.into(asKey, s.File)
	case *syntax.Title:
		f.into(asKey, s.ID, s.Cover, s.Music, s.Language)
	}
}

func (f *flowFinder) declare(d *syntax.Declaration) {
	switch cell, isNumber := d.Cell.(*syntax.Number); {
	case isNumber:
		f.shared["$"+d.Name] = holder{name: fmt.Sprint(d.Kind, " ", cell.Value.Value)}
	case d.IsKept || d.Cell != nil:
		f.shared["$"+d.Name] = holder{name: "$" + d.Name}
	case f.proc != "":
		f.locals[f.local(f.proc, d.Name)] = true
	}
	f.into(f.variable(d.Name), d.Value)
}

func (f *flowFinder) call(c *syntax.Call) {
	for i, operand := range c.Operands {
		target, toVariable := c.Operands[0].(*syntax.Variable)
		switch proc, info := f.procs[c.Name], c.Opcode; {
		case proc != nil && i < len(proc.Parameters):
			f.into(f.local(proc.Name, proc.Parameters[i].Name), operand)
		case info == nil || i >= len(info.Operands):
		case takesName(info.Code, i) || slices.Contains(compare, info.Code):
			f.into(asKey, operand)
		case info.Category == opcode.CategoryCompute && toVariable && i > 0:
			f.into(f.variable(target.Name), operand)
		}
	}
}

// into notes that a holder gets the values of some expressions.
func (f *flowFinder) into(to holder, expressions ...syntax.Expression) {
	from := func(h holder) { f.valueFlow[to] = append(f.valueFlow[to], h) }
	for _, expression := range expressions {
		switch e := expression.(type) {
		case *syntax.Text:
			from(holder{place: e.Place()})
		case *syntax.Template:
			from(holder{place: e.Place()})
			f.into(to, e.Parts...)
		case *syntax.Name:
			from(holder{scope: f.script, name: e.Name})
		case *syntax.Variable:
			from(f.variable(e.Name))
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
	isEmpty := func(e syntax.Expression) bool {
		text, isText := e.(*syntax.Text)
		return isText && text.Value == ""
	}
	switch op := c.Links[0].Operator; {
	case op == syntax.Plus:
	case (op == "==" || op == "!=") && !slices.ContainsFunc(operands, isEmpty): // no translation is empty
		to = asKey
	default:
		to = nowhere
	}
	f.into(to, operands...)
}
