package scene

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// A program of version 2 holds all its source, so these need no files.

// Traced returns a program of version 2 as one that tells of each statement that it reaches.
func Traced(p *program.Program) (*program.Program, error) { return recompile(p, nil, true) }

// Tree returns the source of a program of version 2, parsed.
func Tree(p *program.Program) *syntax.Script {
	return parse(p.Name, []byte(p.Source), Options{Include: includeFrom(p, nil)}, new(syntax.Errors))
}

// Edit gives a literal another text.
type Edit struct {
	syntax.Literal
	NewText string
}

// Edited returns a program of version 2 with other texts in some of its literals. Every line keeps
// its number.
func Edited(p *program.Program, edits []Edit) (*program.Program, error) {
	lines := map[string][]string{} // by file
	fromTheRight := func(a, b Edit) int { return b.At - a.At }
	for _, e := range slices.SortedFunc(slices.Values(edits), fromTheRight) {
		file := e.Line.In
		if lines[file.Name] == nil {
			lines[file.Name] = slices.Collect(program.Lines(file.Source))
		}
		line := &lines[file.Name][e.Line.Number-1]
		*line = (*line)[:e.At] + e.Quote(e.NewText) + (*line)[e.End:]
	}
	sources := map[string]string{}
	for name, lines := range lines {
		sources[name] = strings.Join(lines, "\n") + "\n"
	}
	edited, err := recompile(p, sources, false)
	if err != nil {
		return nil, err
	}
	// Saves know the story and its lines by what the author wrote.
	edited.Title.ID = p.Title.ID
	for i, s := range p.Outline.Statements {
		edited.Outline.Statements[i].Text = s.Text
	}
	return edited, nil
}

// recompile compiles a program again, with other sources for some of its files.
func recompile(p *program.Program, sources map[string]string, trace bool) (*program.Program, error) {
	main := cmp.Or(sources[p.Name], p.Source)
	o := Options{Include: includeFrom(p, sources), Callers: p.Cast, Folder: path.Dir(p.Path), Trace: trace}
	again, err := Compile(p.Name, []byte(main), o)
	if err == nil {
		again.Path = p.Path
	}
	return again, err
}

func includeFrom(p *program.Program, sources map[string]string) syntax.Include {
	return func(from, name string) (string, []byte, error) {
		path := p.Includes[program.Asset{Name: name, From: from}]
		return path, []byte(cmp.Or(sources[path], p.SourceOf(path))), nil
	}
}
