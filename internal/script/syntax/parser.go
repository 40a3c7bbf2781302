package syntax

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
)

// Include reads the file that another, called from, names. It gives one file one path, however its
// name is spelled.
type Include func(from, name string) (path string, data []byte, err error)

// Config says what lies around a script.
type Config struct {
	Include Include // nil if nothing can be included
}

type parser struct {
	lexer
	config Config
	script *Script

	lines []*Line // what is left of the file that is being read
	read  int     // lines of all files
	bytes int

	variables, constants   map[string]bool // the folded names so far
	laterWords             []string        // that no proc has taken
	proc                   *Proc           // that is being read
	blocks, choices, files int             // that are open
	nesting, inString      int
	started                bool // the script has had its first statement
	gaveUp                 bool
}

func newParser(version program.Version, errors *Errors) *parser {
	return &parser{
		lexer:  lexer{version: version, errors: errors},
		script: &Script{}, variables: map[string]bool{}, constants: map[string]bool{},
	}
}

// Parse reads a script of version 2. It goes on after a mistake, and leaves out or marks as nil what
// it could not read.
func Parse(name string, data []byte, c Config, errors *Errors) *Script {
	c.Include = remembering(c.Include)
	script := parse(name, data, c, laterWords, errors)
	free := slices.DeleteFunc(slices.Clone(laterWords), func(word string) bool {
		return slices.ContainsFunc(script.Procs, func(proc *Proc) bool { return Fold(proc.Name) == word })
	})
	if len(free) < len(laterWords) { // a proc may be defined below its calls
		*errors = Errors{}
		script = parse(name, data, c, free, errors)
	}
	return script
}

// remembering lets a script be read twice, since an Include gives each file's text only once.
func remembering(include Include) Include {
	if include == nil {
		return nil
	}
	texts := map[string][]byte{}
	return func(from, name string) (string, []byte, error) {
		path, data, err := include(from, name)
		if len(data) > 0 {
			texts[path] = data
		}
		return path, texts[path], err
	}
}

func parse(name string, data []byte, c Config, words []string, errors *Errors) *Script {
	p := newParser(program.Version2, errors)
	p.config, p.laterWords = c, words
	p.script.Includes = map[program.Asset]string{}
	for _, v := range program.Look {
		p.variables[v.Name] = true
	}
	p.script.Body = p.file(name, data)
	if p.gaveUp {
		p.script = &Script{Files: p.script.Files}
	}
	return p.script
}

// LineParser reads version 1. That has no blocks, so a script of any length can be lowered a line at
// a time, and never needs the memory for its whole tree.
type LineParser struct{ p *parser }

// NewLineParser returns a parser that is at the start of a script.
func NewLineParser(errors *Errors) LineParser { return LineParser{newParser(program.Version1, errors)} }

// Parse reads the next line as a script of its own, which is valid until the next call. It is empty
// if the line has a mistake.
func (lp LineParser) Parse(line *Line) *Script {
	p := lp.p
	p.Line, p.failed = line, false
	*p.script = Script{Body: p.script.Body[:0]}
	clear(p.variables)
	clear(p.constants)
	if p.more() {
		p.script.Body = p.statement(p.script.Body)
		p.started = true
	}
	if p.failed {
		*p.script = Script{}
	}
	return p.script
}

// IsVersion2 reports whether a script starts with "maid 2".
func IsVersion2(data []byte) bool {
	text, _ := program.Text(data)
	for text := range program.Lines(text) {
		l := lexer{Line: &Line{Line: program.Line{Text: text}}}
		if !l.more() {
			continue
		}
		if !strings.EqualFold(l.word(), "maid") || !l.more() {
			return false
		}
		version, err := ParseNumber(l.word())
		return err == nil && version == program.Operand{Value: int32(program.Version2)}
	}
	return false
}

func (p *parser) file(name string, data []byte) []Statement {
	text, _ := program.Text(data) // a bad byte is reported with its line
	file := &program.File{Name: name, Source: text, LinesBefore: p.read}
	p.script.Files = append(p.script.Files, file)
	outer := p.lines
	p.lines = nil
	for text := range program.Lines(text) {
		p.read++
		number := p.read - file.LinesBefore
		line := &Line{program.Line{File: name, Number: number, Text: text}, file}
		if err := line.Check(); err != nil {
			if p.errors.Wants(Pos{Line: line}) {
				p.errors.add(line, err)
			}
		} else if (&lexer{Line: line}).more() {
			p.lines = append(p.lines, line)
		}
	}
	p.firstLine()
	body := p.block()
	for len(p.lines) > 0 {
		p.nextLine()
		p.strayKeyword()
		body = append(body, p.block()...)
	}
	p.lines = outer
	return body
}

// firstLine passes over a file's first line, if that gives the version.
func (p *parser) firstLine() {
	p.started = true
	if p.comingKeyword() != "maid" {
		return
	}
	p.nextLine()
	p.word()
	if version, ok := p.operand().(*Number); !ok || version.Value != (program.Operand{Value: int32(p.version)}) {
		p.failf(Pos{Line: p.Line}, "an included file is read as version %d: expected that, or no version", p.version)
	}
	p.endLine()
}

func (p *parser) nextLine() {
	p.Line, p.lines = p.lines[0], p.lines[1:]
	p.failed = false
}

// comingKeyword returns the first word of the next line in lower case, or "" if there is none.
func (p *parser) comingKeyword() string {
	if len(p.lines) == 0 {
		return ""
	}
	line := p.lines[0].Line
	return strings.ToLower(line.Word(endsWord))
}

func (p *parser) endLine() {
	if p.more() {
		p.expected("the end of the line")
	}
}

// block reads statements up to the end of the file, or to a line that ends or divides a block.
func (p *parser) block() (body []Statement) {
	for len(p.lines) > 0 && !p.gaveUp {
		keyword := p.comingKeyword()
		if keyword == "end" || keyword == "else" || keyword == "option" {
			return body
		}
		p.nextLine()
		body = p.statement(body)
	}
	p.lines = nil
	return body
}

// body reads the statements of the block that starts at a position, up to its end or to a line
// that starts with its divider. It reads that word, and reports whether it was the divider.
func (p *parser) body(opened Pos, divider string) (body []Statement, divided bool) {
	if !p.mayNest(opened) {
		return nil, false
	}
	p.blocks++
	defer func() { p.blocks-- }()
	for {
		body = append(body, p.block()...)
		keyword := p.comingKeyword()
		// An option ends the blocks that were left open within the one before it.
		if keyword == "" || keyword == "option" && divider != "option" && p.choices > 0 {
			if !p.gaveUp {
				p.errors.Addf(opened, "this block is not closed: expected a line with end")
			}
			return body, false
		}
		p.nextLine()
		switch keyword {
		case "end":
			p.word()
			p.endLine()
			return body, false
		case divider:
			p.word()
			return body, true
		}
		p.strayKeyword()
	}
}

func (p *parser) mayNest(at Pos) bool {
	if p.blocks+p.files >= MaxDepth && !p.gaveUp {
		p.errors.Addf(at, "blocks and included files are nested past the limit of %d", MaxDepth)
		p.gaveUp = true
	}
	return !p.gaveUp
}

func (p *parser) strayKeyword() {
	at := p.pos()
	keyword := strings.ToLower(p.word())
	opener := map[string]string{"end": "if, while, for, proc or choice", "else": "if", "option": "choice"}
	p.failf(at, "this %s belongs to no block: expected %s before it", keyword, opener[keyword])
}

func (p *parser) include(body []Statement, at Pos) []Statement {
	name, isPlain := p.fileName().(*Text)
	p.endLine()
	switch {
	case p.failed:
		return body
	case !isPlain:
		p.failf(at, "include takes a file's name in double quotes, with no value in it")
		return body
	case p.config.Include == nil:
		p.failf(at, "this script has no folder to include files from")
		return body
	}
	path, data, err := p.config.Include(p.In.Name, name.Value)
	p.script.Includes[program.Asset{Name: name.Value, From: p.In.Name}] = path
	if slices.ContainsFunc(p.script.Files, func(f *program.File) bool { return f.Name == path }) {
		return body
	}
	p.bytes += len(data)
	if err == nil && p.bytes > program.MaxFileSize {
		err = program.ErrFileSize
	}
	if err != nil {
		p.failf(name.Pos, "%w", err)
		return body
	}
	if p.mayNest(at) {
		p.files++
		body = append(body, p.file(path, data)...)
		p.files--
	}
	return body
}
