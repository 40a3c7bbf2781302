package scene

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// outlining is what the lowering needs to make a [program.Outline]. Version 1 has none.
type outlining struct {
	outline    *program.Outline
	current    int32       // the statement that is being lowered
	last       int32       // the one that ends the latest block
	outlined   []*variable // one for each of the outline's
	labelCells map[operand]bool
}

// noStatement is what lies before one that only a jump can reach.
const noStatement = -1

func (l *lowering) next() int32 { return int32(len(l.program.Instructions)) }

func (l *lowering) beginOutline() {
	l.outline = &program.Outline{Labels: map[int32]int32{}, Procs: map[string]program.Proc{}}
	l.outline.Look = map[string][]program.LookSetting{}
	l.outline.Statements = []program.Statement{{Kind: program.Top}}
	l.labelCells = map[operand]bool{}
}

func (l *lowering) endOutline() {
	o := l.outline
	bottom := program.Statement{Kind: program.Bottom, Code: program.Span{From: l.next()}}
	if l.last != noStatement {
		bottom.Back = int32(len(o.Statements)) - l.last
	}
	o.Statements = append(o.Statements, bottom)
	for i, v := range l.outlined {
		o.Variables[i].IsWritten, o.Variables[i].IsLabel = v.isWritten, l.labelCells[v.first]
	}
	l.program.Outline = o
}

// outlinedStatement lowers a statement that follows another, and returns the one that the next follows.
func (l *lowering) outlinedStatement(s syntax.Statement, before int32) int32 {
	o, outer := l.outline, l.current
	own := l.open(textOf(s), before)
	l.statement(s)
	l.current = outer
	l.describe(&o.Statements[own], s)
	switch o.Statements[own].Kind {
	case program.LabelStatement:
		o.Labels[l.program.End()] = own
	case program.ProcHead:
		return before
	case program.Leaving:
		return noStatement
	}
	return own
}

// open adds a statement to the current one's block, and makes it the current one.
func (l *lowering) open(text string, before int32) int32 {
	o := l.outline
	entry := program.Statement{Text: text, Shown: text, Proc: l.procName(), Parent: l.current}
	l.current, entry.Code.From = int32(len(o.Statements)), l.next()
	if before != noStatement {
		entry.Back = l.current - before
	}
	o.Statements = append(o.Statements, entry)
	return l.current
}

// branch lowers the body of an option or an else, whose line tells it from the block's others.
func (l *lowering) branch(text string, statements []syntax.Statement) {
	outer := l.current
	l.open(text, outer)
	l.body(statements)
	l.current = outer
}

func lineFrom(at syntax.Pos) string { return at.Line.Text[at.At:] }

func textOf(s syntax.Statement) string {
	text := lineFrom(s.Start())
	if choice, ok := s.(*syntax.Choice); ok {
		for _, option := range choice.Options {
			text += "\n" + lineFrom(option.Pos)
		}
	}
	return text
}

func (l *lowering) procName() string {
	if l.proc == nil {
		return ""
	}
	return syntax.Fold(l.proc.Name)
}

// describe completes the entry of a statement that has just been lowered.
func (l *lowering) describe(entry *program.Statement, s syntax.Statement) {
	switch s := s.(type) {
	case *syntax.Say:
		entry.Kind = program.SayStatement
	case *syntax.Choice, *syntax.Ask:
		entry.Kind = program.ChoiceStatement
	case *syntax.Label:
		entry.Kind, entry.Callee = program.LabelStatement, syntax.Fold(s.Name)
	case *syntax.Screen, *syntax.Constant, *syntax.Title, *syntax.Character:
		entry.Kind = program.Setting
	case *syntax.Proc:
		entry.Kind, entry.Back = program.ProcHead, 0
	case *syntax.While, *syntax.For:
		entry.Kind = program.Loop
	case *syntax.Leave:
		entry.Kind = program.Leaving
	case *syntax.Call:
		if entry.Code.To = l.next() - 1; entry.Code.To >= entry.Code.From {
			entry.Kind, entry.Callee = l.describeCall(s, int(entry.Code.To))
		}
	}
}

func (l *lowering) describeCall(call *syntax.Call, last int) (kind program.StatementKind, callee string) {
	if name := syntax.Fold(call.Name); l.procs[name] != nil {
		return program.ProcCall, name
	}
	if len(call.Operands) == 1 {
		if name, isName := call.Operands[0].(*syntax.Name); isName {
			callee = syntax.Fold(name.Name)
		}
	}
	switch l.program.Instructions[last].Code {
	case opcode.Call:
		return program.SubroutineCall, callee
	case opcode.CallScript:
		if file := l.program.Operands(last)[0]; file.Type == program.InlineString {
			return program.ScriptCall, l.program.Strings[file.Value]
		}
		return program.ScriptCall, ""
	case opcode.CallPreloaded:
		return program.ScriptCall, ""
	case opcode.Jump, opcode.Exit, opcode.Return, opcode.Quit, opcode.Restart:
		return program.Leaving, callee
	}
	return program.PlainStatement, ""
}

// outlineVariable lists a variable whose first value, if any, the statement has just given it.
func (l *lowering) outlineVariable(v *variable) *program.Variable {
	o := l.outline
	if o == nil {
		return new(program.Variable)
	}
	l.outlined = append(l.outlined, v)
	o.Variables = append(o.Variables, program.Variable{
		Name: syntax.Fold(v.name), Proc: l.procName(), Statement: l.current,
		Kind: v.first.Type.Kind(), Global: !v.first.Type.IsLocal(), Cell: v.first.Value, Count: v.first.Cells,
		Init: program.Span{From: o.Statements[l.current].Code.From, To: l.next()},
	})
	return &o.Variables[len(o.Variables)-1]
}

// outlineStack lists the cells in which a proc keeps a variable of its outer calls.
func (l *lowering) outlineStack(own, stack operand) {
	if at := slices.IndexFunc(l.outlined, func(v *variable) bool { return v.first == own }); at >= 0 {
		l.outlineVariable(&variable{first: stack, name: l.outlined[at].name + " of outer calls"}).Init = program.Span{}
	}
}

// noteConstantLook completes the entry of a line that has just set the look, if it did so to a constant.
func (l *lowering) noteConstantLook(a *syntax.Assignment) {
	look, isLook := l.lookOf(a.Target.Name)
	if !isLook || l.next()-l.outline.Statements[l.current].Code.From != 2 { // one binds, and one moves
		return
	}
	settings, operands := l.outline.Look[look.Name], l.program.Operands(int(l.next()-1))
	switch setting, value := &settings[len(settings)-1], operands[len(operands)-1]; {
	case len(operands) != 2 || l.program.Instructions[l.next()-1].Code != moves[look.Kind]:
	case value.Type == program.Immediate:
		setting.IsConstant, setting.Number = true, value.Value
	case value.Type == program.InlineString:
		setting.IsConstant, setting.Text = true, l.program.Strings[value.Value]
	}
}

// noteLabel remembers the variables that are given a label, whose offset an edit changes.
func (l *lowering) noteLabel(cell operand, e syntax.Expression) {
	if name, ok := e.(*syntax.Name); ok && l.outline != nil && l.symbols[syntax.Fold(name.Name)].value.Type == label {
		cell.Value, cell.Element = cell.Value-cell.Element, 0
		l.labelCells[cell] = true
	}
}
