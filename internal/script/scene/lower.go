package scene

import (
	"image"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

type operand = program.Operand

// lowering turns a tree into instructions.
type lowering struct {
	program *program.Program
	errors  *syntax.Errors
	trace   bool

	symbols    map[string]symbol // these three are keyed by folded names
	variables  map[string]*variable
	procs      map[string]*proc
	labels     []operand // what each stands for, which is itself until it is placed
	forwards   []forward
	cells      [program.Kinds]int32 // locals in use
	temporary  temporaries
	proc       *proc  // that is being lowered
	loop       *loop  // the innermost
	blocks     []bool // whether each block so far is still open
	block      int    // the innermost that is open; 0 is the script itself
	where      syntax.Pos
	column     int     // of where, or 0 until an instruction needs it
	taken      operand // gets the option of each choice
	characters map[string]*character
	folder     string // see Options
	outlining
}

func newLowering(name string, version program.Version, errors *syntax.Errors) *lowering {
	return &lowering{
		program: &program.Program{
			Name: name, Signature: program.SceneSignature, Charset: charset.UTF8, Scene: true, Version: version,
		},
		symbols: map[string]symbol{}, variables: map[string]*variable{}, procs: map[string]*proc{},
		errors: errors, blocks: []bool{true},
	}
}

func (l *lowering) isVersion1() bool { return l.program.Version == program.Version1 }

// lowerScript lowers a script of version 2.
func lowerScript(s *syntax.Script, o Options, errors *syntax.Errors) *program.Program {
	main := s.Files[0]
	l := newLowering(main.Name, program.Version2, errors)
	l.trace, l.program.Source, l.program.Includes = o.Trace, main.Source, s.Includes
	for _, file := range s.Files[1:] {
		l.program.Included = append(l.program.Included, *file)
	}
	start := syntax.Pos{Line: &syntax.Line{Line: program.Line{File: main.Name, Number: 1}, In: main}}
	l.moveTo(start)
	l.beginOutline()
	if l.program.IsStory = s.IsStory; s.IsStory {
		l.emit(opcode.BeginStory)
	}
	l.defineNames(s)
	l.sharePictures(o.Callers.Pictures)
	l.folder = o.Folder
	l.defineCharacters(s.Characters, o.Callers.Characters)
	l.statements(s.Body)
	l.endOutline()
	l.emit(opcode.Exit)
	l.finish()
	return l.program
}

func (l *lowering) finish() {
	p := l.program
	for index := range p.Instructions {
		operands := p.Operands(index)
		for i, o := range operands {
			operands[i] = l.settled(o)
		}
	}
	for kind, used := range l.cells {
		p.Locals[kind] = uint32(used) + 1 // AGE's compiler leaves one spare
	}
}

// moveTo gives the instructions that follow a place.
func (l *lowering) moveTo(at syntax.Pos) { l.where, l.column = at, 0 }

func (l *lowering) emit(code opcode.Code, operands ...operand) {
	if l.column == 0 {
		l.column = l.where.Place().Column
	}
	line := l.where.Line
	l.program.Append(code, line.In.LinesBefore+line.Number, l.column, operands...)
}

func integer(n int32) operand { return operand{Value: n} }

// label is the type of an operand that stands for a code offset until all are known.
const label = program.InlineArray + 1

var goOn = integer(program.NoTarget)

func (l *lowering) newLabel() operand {
	unplaced := operand{Type: label, Value: int32(len(l.labels))}
	l.labels = append(l.labels, unplaced)
	return unplaced
}

func (l *lowering) place(at operand) { l.labels[at.Value] = integer(l.program.End()) }

// settled returns the offset of a label that has been placed, and any other operand as it is.
func (l *lowering) settled(o operand) operand {
	if o.Type == label {
		return l.labels[o.Value]
	}
	return o
}

func (l *lowering) statements(body []syntax.Statement) {
	before := l.current
	for _, s := range body {
		l.begin(s.Start())
		if runs(s) {
			l.reach()
		}
		if l.outline == nil {
			l.statement(s)
		} else {
			before = l.outlinedStatement(s, before)
		}
	}
	l.last = before
}

// begin starts the code of a line.
func (l *lowering) begin(at syntax.Pos) {
	l.moveTo(at)
	l.temporary.free()
}

func (l *lowering) statement(s syntax.Statement) {
	switch s := s.(type) {
	case *syntax.Label:
		if target := l.symbols[syntax.Fold(s.Name)]; target.at == s.Pos {
			l.place(target.value)
		}
	case *syntax.Screen:
		l.screen(s)
	case *syntax.Declaration:
		l.declaration(s)
	case *syntax.Assignment:
		l.assign(l.target(s.Target), s.Value)
		l.noteUse(s.Target, true)
		l.noteConstantLook(s)
		l.storeKept(s.Target)
	case *syntax.Call:
		l.call(s)
	case *syntax.If:
		l.ifBlock(s)
	case *syntax.While:
		l.whileBlock(s)
	case *syntax.For:
		l.forBlock(s)
	case *syntax.Leave:
		l.leave(s)
	case *syntax.Proc:
		l.procBlock(s)
	case *syntax.Say:
		l.say(s)
	case *syntax.Choice:
		l.choice(s)
	case *syntax.Ask:
		l.ask(s)
	case *syntax.Scene:
		l.scene(s)
	case *syntax.Show:
		l.show(s)
	case *syntax.Character:
		l.character(s)
	case *syntax.Title:
		l.title(s)
	case *syntax.Music:
		l.music(s)
	case *syntax.Sound:
		l.emit(opcode.PlayOnce, l.file(s.File))
	case *syntax.Hide:
		l.hide(s)
	}
}

func (l *lowering) screen(s *syntax.Screen) {
	side := func(e syntax.Expression) int {
		n, ok := l.constantInteger(e)
		if ok && (n < 1 || n > program.MaxSide) {
			l.errors.Addf(e.Start(), "a side of the canvas is %d: expected 1 up to the limit of %d", n, program.MaxSide)
		}
		return int(n)
	}
	p, size := l.program, image.Pt(side(s.Width), side(s.Height))
	if p.Screen != (image.Point{}) && p.Screen != size {
		l.errors.Addf(s.Pos, "line %d has set the canvas to %dx%d, and a run has only one size",
			p.ScreenAt.Line, p.Screen.X, p.Screen.Y)
		return
	}
	p.Screen, p.ScreenAt = size, s.Place()
}
