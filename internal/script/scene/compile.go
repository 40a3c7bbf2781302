// Package scene compiles the scene language, which docs/scene-language.md describes. Package syntax
// parses it, and this one lowers the tree to instructions.
package scene

import (
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// Options matter only to scripts of version 2.
type Options struct {
	Include syntax.Include
	Callers program.Cast
	Folder  string // of the script, from that of the run's first
	Trace   bool   // see [Traced]
}

// Compile turns a scene script of any version into a program. Its mistakes are [*program.Error]s that
// give the file this name: the first in version 1, and all of them joined in version 2.
func Compile(name string, data []byte, o Options) (*program.Program, error) {
	if len(data) > program.MaxFileSize || !syntax.IsVersion2(data) {
		return compileVersion1(name, data)
	}
	var mistakes syntax.Errors
	p := lowerScript(parse(name, data, o, &mistakes), o, &mistakes)
	if err := mistakes.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

func parse(name string, data []byte, o Options, mistakes *syntax.Errors) *syntax.Script {
	return syntax.Parse(name, data, syntax.Config{Include: o.Include}, mistakes)
}

// Mentions returns the paths of the files that a script includes, and its cast, though it may have mistakes.
func Mentions(name string, data []byte, o Options) (paths []string, cast program.Cast) {
	if !syntax.IsVersion2(data) {
		return nil, cast
	}
	script := parse(name, data, o, new(syntax.Errors))
	for _, file := range script.Files[1:] {
		paths = append(paths, file.Name)
	}
	for _, show := range script.Shows {
		cast.Pictures = append(cast.Pictures, syntax.Fold(show.Picture.Name))
	}
	for _, c := range script.Characters {
		cast.Characters = append(cast.Characters, program.Character{Name: syntax.Fold(c.Name), Pictures: c.Pictures})
	}
	return paths, cast
}
