package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world"
)

// A string that reaches its opcode through a variable, as that of a story's "show" does, is known
// for a file's name only by its ending. So a line such as "notes.txt" never publishes that file.
var (
	scriptEndings = []string{".maid", ".bin"}
	mediaEndings  = strings.Fields(`.png .jpg .jpeg .gif .webp .bmp .agf .cur
		.ogg .oga .wav .mp3 .flac .mpg .mpeg .ttf .otf .ttc`)
)

// trialTicks is five minutes of a script that never ends.
const trialTicks = 5 * 60 * runner.DefaultFPS

// Needs returns the files that a source on the disk may ask for: those that its scripts name, on
// any branch, and those that a trial run opens. warn hears of names that lead to no file.
func Needs(ctx context.Context, src *source.Source, c runner.Config, warn func(string)) ([]string, error) {
	if err := try(ctx, src, c); err != nil {
		return nil, err
	}
	entry, err := src.Key(program.Asset{Name: src.Entry().Portable()})
	if err != nil {
		return nil, err
	}
	s := search{src: src, warn: warn, seen: map[string]bool{entry: true}}
	s.searchScript(src.Entry())
	isAbsent := func(file string) bool {
		_, err := winpath.OnDisk(file).Whole()
		return err != nil
	}
	return slices.DeleteFunc(src.Files(), isAbsent), nil
}

// try runs a source with no player and draws nothing. It returns the error that stops the run.
func try(ctx context.Context, src *source.Source, c runner.Config) error {
	c.Omit = world.OmitDrawing | world.OmitText
	r, err := runner.New(src, c)
	for err == nil && !r.Done() && r.Ticks() < trialTicks {
		err = errors.Join(ctx.Err(), r.Step(nil))
	}
	return err
}

// search asks a source for each file that its scripts name. The source keeps the list.
type search struct {
	src  *source.Source
	warn func(string)
	seen map[string]bool // scripts, by key, since names that hold ".." never repeat
}

func (s search) searchScript(p *program.Program) {
	for index, in := range p.Instructions {
		info := opcode.Lookup(in.Code)
		for i, operand := range p.Operands(index) {
			if info == nil || i >= len(info.Operands) {
				break
			}
			if err := s.ask(p, in.Code, info.Operands[i], operand); err != nil {
				s.warn(fmt.Sprintf("%v: %v", p.Place(index), err))
			}
		}
	}
}

// ask looks up the file that an operand names, if it names one.
func (s search) ask(p *program.Program, code opcode.Code, use opcode.Operand, operand program.Operand) error {
	isResource := use.Role == opcode.RoleResource
	if isResource && use.Name == "track" && operand.Type == program.Immediate {
		s.src.Track(int(operand.Value))
	}
	if operand.Type != program.InlineString {
		return nil
	}
	file := p.Asset(p.Charset.Decode(p.Strings[operand.Value]))
	ending := strings.ToLower(path.Ext(file.Name))
	isScript := code == opcode.CallScript || code == opcode.PreloadScript || slices.Contains(scriptEndings, ending)
	if !isResource && !isScript && !slices.Contains(mediaEndings, ending) {
		return nil
	}
	if isAbsolute(file.Name) {
		return fmt.Errorf("%v is left out: a page finds files only from the script's folder", file)
	}
	key, err := s.src.Key(file)
	switch {
	case err != nil && isResource:
		return err
	case err != nil:
		return fmt.Errorf("%v is no file: if the script makes names from it, add their files with --with", file)
	case !isScript || s.seen[key]:
		return nil
	}
	s.seen[key] = true
	called, err := s.src.Script(file)
	if err == nil {
		s.searchScript(called)
	}
	return err
}

func isAbsolute(name string) bool {
	return filepath.VolumeName(name) != "" || strings.IndexAny(name, `/\`) == 0
}

// VisibleFiles returns the file at a path, or all below it that is not hidden.
func VisibleFiles(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	return files, err
}
