package source

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Candidate is a script that was found but not yet read.
type Candidate struct {
	Name string
	Open func() (*Source, error) // safe to call from any goroutine
}

// Survey lists, in name order, the scenes of the game at a path or, if it is
// any other folder, the scripts in it. The game is opened once for all of them;
// the warnings tell of its parts that had to be left out.
func Survey(path string, o Options) (found []Candidate, warnings []string, err error) {
	folder := o.onDisk(path)
	whole := !folder.IsDir() || game.HasCatalog(folder)
	if whole {
		if err := o.takeGame(o.onDisk, path); err != nil {
			return nil, nil, err
		}
	}
	l, err := openLibrary(o.onDisk, o)
	if err != nil {
		return nil, nil, err
	}
	if whole {
		found = l.scenes()
	} else if found, err = l.scriptsIn(folder); err != nil {
		return nil, nil, err
	}
	slices.SortStableFunc(found, func(a, b Candidate) int {
		return strings.Compare(winpath.Fold(a.Name), winpath.Fold(b.Name))
	})
	return found, l.warnings(), nil
}

// sceneName matches SC0000.BIN and SP0000.BIN, also in an append pack.
var sceneName = regexp.MustCompile(`(?i)^(\$\d+\$)?S[CP]\d+\.BIN$`)

func (l *library) scenes() (found []Candidate) {
	for member := range l.game.Members() {
		if sceneName.MatchString(member.Name) {
			found = append(found, Candidate{member.Name, func() (*Source, error) { return l.openMember(member) }})
		}
	}
	return found
}

func (l *library) scriptsIn(folder winpath.Path) (found []Candidate, err error) {
	names, err := folder.List()
	if err != nil {
		return nil, err
	}
	for _, name := range names.Names() {
		if file := folder.Join(name); looksLikeScript(file) {
			found = append(found, Candidate{name, func() (*Source, error) { return l.openFile(file) }})
		}
	}
	return found, nil
}

// headSize is enough of a file to see whether it is a listing or is compiled.
const headSize = 4096

// looksLikeScript goes by the ending for scene scripts, which have no signature.
// Hidden files are editors' drafts and the like.
func looksLikeScript(file winpath.Path) bool {
	if strings.HasPrefix(file.Base(), ".") || file.IsDir() || game.RefuseArchive(file) != nil {
		return false
	}
	head, _ := file.Head(headSize) // a scene script that cannot be read is reported when it is opened
	return strings.EqualFold(path.Ext(file.Base()), ".maid") || kindOf(head) != Scene
}

// Scripts yields every script of a game or, for any other source, the set-up
// scripts, the entry and all that they call by a constant. A script that cannot
// be read yields its error.
func (s *Source) Scripts() iter.Seq2[*program.Program, error] {
	if s.kind == Game {
		return s.gameScripts
	}
	return s.reachableScripts
}

func (s *Source) gameScripts(yield func(*program.Program, error) bool) {
	for member := range s.game.Members() {
		if !strings.EqualFold(path.Ext(member.Name), scriptEnding) || s.isOtherData(member) {
			continue
		}
		if !yield(s.decode(member)) {
			return
		}
	}
}

// isOtherData reports whether a member can be read, and is no script.
func (l *library) isOtherData(member game.Member) bool {
	file, err := l.game.Locate(member)
	if err != nil {
		return false
	}
	head, err := file.Head(headSize)
	return err == nil && !bytecode.Is(head)
}

func (s *Source) reachableScripts(yield func(*program.Program, error) bool) {
	queue := append(slices.Clone(s.boot), s.entry)
	seen := map[string]bool{}
	for _, p := range queue {
		seen[p.Name] = true
	}
	for i := 0; i < len(queue); i++ {
		if !yield(queue[i], nil) {
			return
		}
		for index, r := range constantCalls(queue[i]) {
			key, err := s.Key(r)
			if err == nil && seen[key] {
				continue
			}
			seen[key] = true
			called, err := s.Script(r)
			if err != nil && !yield(nil, queue[i].ErrorAt(queue[i].Place(index), err)) {
				return
			}
			if err == nil && !seen[called.Name] {
				seen[called.Name], queue = true, append(queue, called)
			}
		}
	}
}

// constantCalls yields the scripts that p calls or preloads by a constant, each
// with its instruction's index.
func constantCalls(p *program.Program) iter.Seq2[int, program.Resource] {
	return func(yield func(int, program.Resource) bool) {
		for i, in := range p.Instructions {
			if in.Code != opcode.CallScript && in.Code != opcode.PreloadScript {
				continue
			}
			var r program.Resource
			switch operand := p.Operands(i)[0]; operand.Type {
			case program.Immediate:
				r.ID = operand.Value
			case program.InlineString:
				r.Name, r.From = p.Charset.Decode(p.Strings[operand.Value]), p.Name
			default:
				continue
			}
			if !yield(i, r) {
				return
			}
		}
	}
}
