package translation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/syntax"
)

// Config sets up a [Project].
type Config struct {
	Run  runner.Config // its Workers count the scripts that run at once
	Wrap bool          // break translations to fit their windows
	// Partial says that the scripts are only some of those that a file is for.
	Partial bool
	// Progress, if set, starts a count of some work. Any goroutine may call step.
	Progress func(label string, total int) (step, stop func())
}

// Project is some scripts that are translated together.
type Project struct {
	config   Config
	scripts  []*script
	words    []*Entry        // of the reader's screens
	names    map[string]bool // with which its ids start
	original *edition
	callers  callers
}

// script is one of a project's.
type script struct {
	*source.Source
	candidate source.Candidate
	entries   []*Entry // without keys
}

// Open reads scripts and finds their entries. Its error joins those of all the
// scripts that cannot be read.
func Open(ctx context.Context, candidates []source.Candidate, c Config) (*Project, error) {
	// Of what a script can write to or ask of the user, the runs here get nothing.
	given := c.Run.Script
	c.Run.Script = interpreter.Config{
		MaxSteps: given.MaxSteps, SkipUnimplemented: given.SkipUnimplemented, Fonts: given.Fonts,
	}
	if c.Progress == nil {
		c.Progress = func(string, int) (step, stop func()) { return func() {}, func() {} }
	}
	p := &Project{config: c, names: map[string]bool{}, original: new(edition)}
	for _, candidate := range candidates {
		p.scripts = append(p.scripts, &script{candidate: candidate})
	}
	_, err := each(ctx, p, "reading", p.scripts, func(s *script) (_ *version, err error) {
		if s.Source, err = s.candidate.Open(); err != nil {
			return nil, err
		}
		return p.original.of(s.Entry()), nil
	})
	if err != nil {
		return nil, err
	}
	p.findEntries()
	return p, nil
}

func (p *Project) findEntries() {
	keys := keysOf(p.scripts)
	for _, s := range p.scripts {
		p.names[scriptName(s.Entry().Name)] = true
	}
	// Scripts of one name in several folders count their repeats as if they were one, those at the top first.
	times := repeats{}
	depth := func(s *script) int { return strings.Count(s.candidate.Name, "/") }
	byDepth := func(a, b *script) int { return depth(a) - depth(b) }
	for _, s := range slices.SortedStableFunc(slices.Values(p.scripts), byDepth) {
		for _, e := range p.original.of(s.Entry()).entries {
			if times.identify(s.Entry(), e); !keys.holds(s.Entry(), e) {
				s.entries, e.unlike = append(s.entries, e), keys.unlike[e.Place]
			}
		}
	}
	if p.words = wordsOf(p.scripts); p.words != nil {
		p.names[screens] = true
	}
}

// fonts returns those that the game draws with.
func (p *Project) fonts() text.Fonts {
	return interpreter.FontsFor(p.scripts[0].Source, p.config.Run.Script.Fonts, func(string) {})
}

// each works on scripts in parallel, and returns the results in their order.
func each[T any](
	ctx context.Context, p *Project, label string, scripts []*script, work func(*script) (T, error),
) ([]T, error) {
	step, stop := p.config.Progress(label, len(scripts))
	defer stop()
	values, errs := make([]T, len(scripts)), make([]error, len(scripts))
	var group errgroup.Group
	group.SetLimit(cmp.Or(p.config.Run.Workers, runtime.GOMAXPROCS(0)))
	for i, s := range scripts {
		group.Go(func() error {
			defer step()
			if ctx.Err() == nil {
				values[i], errs[i] = work(s)
			}
			return nil
		})
	}
	_ = group.Wait() // every error counts, and not only the first
	return values, cmp.Or(ctx.Err(), errors.Join(errs...))
}

// first returns the source with which a run comes to the script.
func (s *script) first() *source.Source { return cmp.Or(s.candidate.Start, s.Source) }

// only returns the one script with entries that pictures are to be made of, or those of one story.
func (p *Project) only() ([]*script, error) {
	scripts := slices.DeleteFunc(slices.Clone(p.scripts), func(s *script) bool { return len(s.entries) == 0 })
	if len(scripts) == 0 {
		return nil, errors.New("there is no text to show")
	}
	if slices.ContainsFunc(scripts, func(s *script) bool { return s.first() != scripts[0].first() }) {
		return nil, fmt.Errorf("%d scripts have text: name one, such as %s", len(scripts), scripts[0].candidate.Stem())
	}
	return scripts, nil
}

// Entries returns those of all the scripts, in order.
func (p *Project) Entries() (all []*Entry) {
	for _, s := range p.scripts {
		all = append(all, s.entries...)
	}
	return all
}

// observe runs the scripts that have a wanted page, and returns what the runs saw
// and the faults that stopped them.
func (p *Project) observe(ctx context.Context, ed *edition, wanted func(*Entry) bool) (sightings, []error, error) {
	wantedPage := func(e *Entry) bool { return e.isPage() && wanted(e) }
	scripts := slices.DeleteFunc(slices.Clone(p.scripts), func(s *script) bool {
		return !slices.ContainsFunc(s.entries, wantedPage)
	})
	var pool bootedPool
	visits, err := each(ctx, p, "running", scripts, func(s *script) (*visit, error) {
		v := newVisit(ed, s.Source, p.config.Run)
		pages := slices.DeleteFunc(slices.Clone(s.entries), func(e *Entry) bool { return !wantedPage(e) })
		return v, p.visit(ctx, v, &pool, pages)
	})
	if err != nil {
		return nil, nil, err
	}
	seen := sightings{}
	var faults []error
	for _, v := range visits {
		seen.take(v.seen)
		if v.stopped != nil {
			faults = append(faults, v.stopped)
		}
	}
	return seen, faults, nil
}

func anyEntry(*Entry) bool { return true }

// Units returns the entries as a new file would have them.
func (p *Project) Units(ctx context.Context) (units []*Unit, err error) {
	seen, _, err := p.observe(ctx, p.original, anyEntry)
	if err != nil {
		return nil, err
	}
	for _, e := range slices.Concat(p.Entries(), p.words) {
		u := e.unit()
		if s := seen[e.ID]; s != nil {
			u.Speaker = s.speaker
		}
		units = append(units, u)
	}
	return units, nil
}

func (e *Entry) unit() *Unit {
	if e.note != "" {
		return &Unit{ID: e.ID, Source: e.Source, Note: e.note}
	}
	u := &Unit{ID: e.ID, Source: e.Source, Place: e.shortPlace()}
	if e.operand == inSource {
		u.Speaker, u.isSpoken, u.isName = e.literals[0].Speaker, true, e.literals[0].Role == syntax.Speaker
	}
	return u
}

// shortPlace returns where the entry is, in words that do not depend on the
// folder that maid is run from.
func (e *Entry) shortPlace() string {
	file := winpath.OnDisk(e.Place.File).Base()
	if e.Place.Line > 0 {
		return fmt.Sprintf("%s:%d", file, e.Place.Line)
	}
	return fmt.Sprintf("%s+%#x", file, e.Place.Offset)
}
