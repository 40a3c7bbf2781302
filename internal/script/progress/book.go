package progress

import (
	"errors"
	"io/fs"
	"slices"
	"sort"

	"example.com/maid/internal/script/program"
)

// line is the number of a statement, counted through all the scripts of a book.
type line int32

const none line = -1

// book is the statements of some scripts, one script after another.
type book struct {
	program.OutlineDigest
	names  []string
	starts []line
}

// add appends a script unless the book has it, and returns its number.
func (b *book) add(name string, d program.OutlineDigest) (script int) {
	if script = slices.Index(b.names, name); script >= 0 {
		return script
	}
	b.names, b.starts = append(b.names, name), append(b.starts, b.end())
	b.Words, b.Shapes = append(b.Words, d.Words...), append(b.Shapes, d.Shapes...)
	b.Kinds, b.Backs = append(b.Kinds, d.Kinds...), append(b.Backs, d.Backs...)
	b.Heads, b.Targets = append(b.Heads, d.Heads...), append(b.Targets, d.Targets...)
	b.Parents = append(b.Parents, d.Parents...)
	return len(b.names) - 1
}

func (b *book) end() line { return line(len(b.Words)) }

func (b *book) scriptOf(l line) int {
	return sort.Search(len(b.starts), func(i int) bool { return b.starts[i] > l }) - 1
}

// bottom returns a script's last line.
func (b *book) bottom(script int) line {
	if script+1 < len(b.starts) {
		return b.starts[script+1] - 1
	}
	return b.end() - 1
}

// before returns the line that surely ran before one, or none.
func (b *book) before(l line) line {
	if b.Backs[l] == 0 {
		return none
	}
	return l - line(b.Backs[l])
}

// parent returns the line that opens a line's block.
func (b *book) parent(l line) line { return b.starts[b.scriptOf(l)] + line(b.Parents[l]) }

// headOf returns the head of a line's proc, or else the top of its script.
func (b *book) headOf(l line) line { return b.starts[b.scriptOf(l)] + line(b.Heads[l]) }

// target returns the proc or the label that a line leads to, or none.
func (b *book) target(l line) line {
	if b.Targets[l] == 0 {
		return none
	}
	return b.starts[b.scriptOf(l)] + line(b.Targets[l])
}

// Loader reads a script.
type Loader func(program.Asset) (*program.Program, error)

// edition is the book of a story as it is now.
type edition struct {
	book
	programs []*program.Program
	files    []program.Asset

	load   Loader
	loaded map[program.Asset]*program.Program
	err    error // the first of a script that exists
}

// open returns a file's script if it has an outline.
func (e *edition) open(file program.Asset) *program.Program {
	p, known := e.loaded[file]
	if known {
		return p
	}
	p, err := e.load(file)
	if err != nil && e.err == nil && !errors.Is(err, fs.ErrNotExist) {
		e.err = err
	}
	if err != nil || p.Outline == nil {
		p = nil
	}
	e.loaded[file] = p
	return p
}

func (e *edition) addScript(file program.Asset, p *program.Program) (script int) {
	if script = e.add(p.Portable(), p.Outline.Digest()); script == len(e.programs) {
		e.programs, e.files = append(e.programs, p), append(e.files, file)
	}
	return script
}

func (e *edition) statement(l line) *program.Statement {
	script := e.scriptOf(l)
	return &e.programs[script].Outline.Statements[l-e.starts[script]]
}

// calledFile returns the script that a line calls by a constant, or nil.
func (e *edition) calledFile(l line) (program.Asset, *program.Program) {
	name := e.statement(l).Callee
	if e.Kinds[l] != program.ScriptCall || name == "" {
		return program.Asset{}, nil
	}
	file := e.programs[e.scriptOf(l)].Asset(name)
	return file, e.open(file)
}

// body is a proc, or else the lines of a script outside its procs.
type body struct {
	script int
	proc   string
}

func (e *edition) bodyOf(l line) body { return body{e.scriptOf(l), e.statement(l).Proc} }

// callee returns the body that a line calls, and adds its script to the book.
func (e *edition) callee(l line) (called body, known bool) {
	if e.Kinds[l] == program.ProcCall {
		return body{e.scriptOf(l), e.statement(l).Callee}, true
	}
	if file, p := e.calledFile(l); p != nil {
		return body{script: e.addScript(file, p)}, true
	}
	return called, false
}

// calls reports whether a line may be the call of a body.
func (e *edition) calls(l line, b body) bool {
	switch s := e.statement(l); {
	case s.Kind == program.ProcCall:
		return b == body{e.scriptOf(l), s.Callee}
	case s.Kind != program.ScriptCall || b.proc != "":
		return false
	case s.Callee == "":
		return b.script > 0
	}
	_, p := e.calledFile(l)
	return p != nil && p.Portable() == e.names[b.script]
}
