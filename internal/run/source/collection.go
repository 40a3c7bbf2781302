package source

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// Candidate is a script that was found but not yet read.
type Candidate struct {
	Name string // of its file, and for a called script its path from the first one's folder
	Kind Kind
	Open func() (*Source, error) // safe to call from any goroutine

	Start *Source // that leads to it by calls, once [Collection.Follow] has found one

	included []string // the names of the files that it includes, once it has been opened
	first    bool     // it is resource 0, with which its game starts
}

// Stem returns the script's name without its ending.
func (c Candidate) Stem() string { return strings.TrimSuffix(c.Name, path.Ext(c.Name)) }

// Collection is the scripts at a path.
type Collection struct {
	Scripts  []Candidate // in order of name
	Others   []string    // the files of a folder that are no scripts
	IsGame   bool
	Warnings []string // of the game
}

// FindScripts finds the scripts of a game or of any other folder. For any other
// path, it finds the one script that [Open] would. A game is opened only once.
func FindScripts(path string, o Options) (*Collection, error) {
	at := o.onDisk(path)
	c := &Collection{IsGame: IsGame(path)}
	if c.IsGame {
		if err := o.takeGame(o.onDisk, path); err != nil {
			return nil, err
		}
	}
	l, err := openLibrary(o.onDisk, o)
	if err != nil {
		return nil, err
	}
	switch {
	case c.IsGame:
		c.addMembers(l)
	case at.IsDir():
		err = c.addFiles(l, at)
	default:
		err = c.addScript(l, at)
	}
	c.sort()
	c.Warnings = l.warnings()
	return c, err
}

func (c *Collection) sort() {
	slices.SortStableFunc(c.Scripts, func(a, b Candidate) int {
		return strings.Compare(winpath.Fold(a.Name), winpath.Fold(b.Name))
	})
}

func (c *Collection) addMembers(l *library) {
	for member := range l.scriptMembers {
		open := func() (*Source, error) { return l.openMember(member) }
		c.Scripts = append(c.Scripts, Candidate{Name: member.Name, Kind: Compiled, Open: open, first: member.ID == 0})
	}
}

func (l *library) scriptMembers(yield func(game.Member) bool) {
	for member := range l.game.Members() {
		if strings.EqualFold(path.Ext(member.Name), scriptEnding) && !l.isOtherData(member) && !yield(member) {
			return
		}
	}
}

// headSize is enough of a file to see whether it is a listing or is compiled.
const headSize = 4096

// isOtherData reports whether a member can be read, and is no script.
func (l *library) isOtherData(member game.Member) bool {
	file, err := l.game.Locate(member)
	if err != nil {
		return false
	}
	head, err := file.Head(headSize)
	return err == nil && len(head) > 0 && kindOf(head) == Scene
}

// addFiles goes by the ending for scene scripts, which have no signature.
// Hidden files are editors' drafts and the like, and an included file is no script by itself.
func (c *Collection) addFiles(l *library, folder winpath.Path) error {
	names, err := folder.List()
	if err != nil {
		return err
	}
	included := map[string]bool{} // by canonical path
	for _, name := range names.Names() {
		file := folder.Join(name)
		if strings.HasPrefix(name, ".") || file.IsDir() || game.RefuseArchive(file) != nil {
			continue
		}
		head, _ := file.Head(headSize) // a scene script that cannot be read is reported when it is opened
		kind := kindOf(head)
		if len(head) == 0 && isNamedAsCompiled(name) {
			kind = Compiled
		}
		if kind == Scene && !strings.EqualFold(path.Ext(name), ".maid") {
			c.Others = append(c.Others, name)
			continue
		}
		open := func() (*Source, error) { return l.openFile(file) }
		c.Scripts = append(c.Scripts, Candidate{Name: name, Kind: kind, Open: open})
		if syntax.IsVersion2(head) && !included[file.Canonical()] {
			l.noteIncluded(file, included)
		}
	}
	c.Scripts = slices.DeleteFunc(c.Scripts, func(s Candidate) bool {
		return len(included) > 0 && included[folder.Join(s.Name).Canonical()]
	})
	return nil
}

func (c *Collection) addScript(l *library, file winpath.Path) error {
	s, err := l.openScript(file)
	if err != nil {
		return err
	}
	c.Scripts = append(c.Scripts, s.candidate(winpath.OnDisk(s.entry.Name).Base(), nil))
	return nil
}

// Select returns the scripts whose names match any of the patterns, with or
// without their endings and folders, in any letter case.
// An included file stands for its script. Each pattern must match some.
func (c *Collection) Select(patterns []string) ([]Candidate, error) {
	matches := func(pattern string, script Candidate) bool {
		names := []string{script.Name, script.Stem(), path.Base(script.Name), path.Base(script.Stem())}
		for _, name := range script.included {
			names = append(names, name, Candidate{Name: name}.Stem())
		}
		return slices.ContainsFunc(names, func(name string) bool { return game.Matches(pattern, name) })
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(c.Scripts, func(s Candidate) bool { return matches(pattern, s) }) {
			return nil, fmt.Errorf("no script's name matches %s", program.Quote(pattern))
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Scripts), func(s Candidate) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, s) })
	}), nil
}

// sceneName matches SC0000.BIN and SP0000.BIN, also in an append pack.
var sceneName = regexp.MustCompile(`(?i)^(\$\d+\$)?S[CP]\d+\.BIN$`)

// Scenes returns the scripts that can run by themselves. In a game, these are
// the ones that have a page to turn or AGE's usual name for a scene, and the
// ones that cannot be read, so that no fault goes unseen.
func (c *Collection) Scenes(ctx context.Context) []Candidate {
	if !c.IsGame {
		return c.Scripts
	}
	hasPage := Each(ctx, c.Scripts, 0, func() {}, func(_ Candidate, s *Source) (bool, error) {
		return s.entry.Holds(opcode.Pause), nil
	})
	var scenes []Candidate
	for i, script := range c.Scripts {
		if sceneName.MatchString(script.Name) || hasPage[i].Err != nil || hasPage[i].Value && !script.first {
			scenes = append(scenes, script)
		}
	}
	return scenes
}

// Outcome is what came of the work on one script.
type Outcome[T any] struct {
	Script Candidate
	Value  T
	Err    error
}

// Each opens the scripts and works on them, on so many goroutines, or one a
// core for 0. Any of these calls done after a script.
func Each[T any](
	ctx context.Context, scripts []Candidate, workers int, done func(),
	work func(Candidate, *Source) (T, error),
) []Outcome[T] {
	outcomes := make([]Outcome[T], len(scripts))
	var group errgroup.Group
	group.SetLimit(cmp.Or(workers, runtime.GOMAXPROCS(0)))
	for i, script := range scripts {
		group.Go(func() error {
			defer done()
			outcome := &outcomes[i]
			outcome.Script, outcome.Err = script, ctx.Err()
			var s *Source
			if outcome.Err == nil {
				s, outcome.Err = script.Open()
			}
			if outcome.Err == nil {
				outcome.Value, outcome.Err = work(script, s)
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are in the outcomes
	return outcomes
}
