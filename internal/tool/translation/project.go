package translation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
)

// Config sets up a [Project].
type Config struct {
	Run  runner.Config // its Workers count the scripts that run at once
	Wrap bool          // break translations to fit their windows
	// Partial says that the scripts are only some of those that a file is for.
	Partial bool
	// Progress starts a count of some work. Any goroutine may call step.
	Progress func(label string, total int) (step, stop func())
}

// Project is some scripts that are translated together.
type Project struct {
	config   Config
	scripts  []source.Candidate  // that are open already
	entries  map[string][]*Entry // by a script's name, without keys
	original *edition
	fonts    text.Fonts // that the game draws with
}

// Open reads scripts and finds their entries. Its error joins those of all the
// scripts that cannot be read.
func Open(ctx context.Context, scripts []source.Candidate, c Config) (*Project, error) {
	// Of what a script can write to or ask of the user, the runs here get nothing.
	given := c.Run.Script
	c.Run.Script = interpreter.Config{
		MaxSteps: given.MaxSteps, SkipUnimplemented: given.SkipUnimplemented, Fonts: given.Fonts,
	}
	p := &Project{config: c, scripts: scripts, entries: map[string][]*Entry{}, original: new(edition)}
	sources, err := each(ctx, p, "reading", scripts, func(src *source.Source) (*source.Source, error) {
		p.original.of(src.Entry())
		return src, nil
	})
	if err != nil {
		return nil, err
	}
	p.scripts = slices.Clone(scripts)
	p.fonts = interpreter.FontsFor(sources[0], given.Fonts, func(string) {})
	keys := newKeys()
	for i, src := range sources {
		p.scripts[i].Open = func() (*source.Source, error) { return src, nil }
		keys.collect(src.Entry())
	}
	for _, src := range sources {
		script := p.original.of(src.Entry())
		isKey := func(e *Entry) bool { return keys.holds(script.original, e) }
		p.entries[scriptName(src.Entry().Name)] = slices.DeleteFunc(slices.Clone(script.entries), isKey)
	}
	return p, nil
}

// each works on scripts in parallel, and returns the results in their order.
func each[T any](
	ctx context.Context, p *Project, label string, scripts []source.Candidate,
	work func(*source.Source) (T, error),
) (values []T, err error) {
	step, stop := p.config.Progress(label, len(scripts))
	defer stop()
	do := func(_ source.Candidate, src *source.Source) (T, error) { return work(src) }
	var errs []error
	for _, outcome := range source.Each(ctx, scripts, p.config.Run.Workers, step, do) {
		values, errs = append(values, outcome.Value), append(errs, outcome.Err)
	}
	return values, cmp.Or(ctx.Err(), errors.Join(errs...))
}

// only returns the one script with entries that a picture is to be made of.
func (p *Project) only() (source.Candidate, error) {
	scripts := slices.DeleteFunc(slices.Clone(p.scripts), func(s source.Candidate) bool {
		return len(p.entriesIn(s)) == 0
	})
	switch len(scripts) {
	case 0:
		return source.Candidate{}, errors.New("there is no text to show")
	case 1:
		return scripts[0], nil
	}
	return source.Candidate{}, fmt.Errorf("%d scripts have text: name one, such as %s", len(scripts), scripts[0].Stem())
}

func (p *Project) entriesIn(script source.Candidate) []*Entry {
	return p.entries[scriptName(script.Name)]
}

// Entries returns those of all the scripts, in order.
func (p *Project) Entries() (all []*Entry) {
	for _, script := range p.scripts {
		all = append(all, p.entriesIn(script)...)
	}
	return all
}

// observe runs the scripts that have a wanted page, and returns what the runs saw
// and the faults that stopped them.
func (p *Project) observe(ctx context.Context, ed *edition, wanted func(*Entry) bool) (sightings, []error, error) {
	wantedPage := func(e *Entry) bool { return e.isPage() && wanted(e) }
	scripts := slices.DeleteFunc(slices.Clone(p.scripts), func(s source.Candidate) bool {
		return !slices.ContainsFunc(p.entriesIn(s), wantedPage)
	})
	visits, err := each(ctx, p, "running", scripts, func(src *source.Source) (*visit, error) {
		entries := slices.Clone(p.entries[scriptName(src.Entry().Name)])
		v := newVisit(ed, src, p.config.Run)
		return v, v.cover(ctx, slices.DeleteFunc(entries, func(e *Entry) bool { return !wanted(e) }))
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
	for _, e := range p.Entries() {
		u := &Unit{ID: e.ID, Place: e.shortPlace(), Source: e.Source}
		if s := seen[e.ID]; s != nil {
			u.Speaker = s.speaker
		} else if e.operand == inSource {
			u.Speaker = e.literals[0].Speaker
		}
		units = append(units, u)
	}
	return units, nil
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

// Covers reports whether a unit is meant for the project's scripts.
func (p *Project) Covers(u *Unit) bool {
	_, known := p.entries[scriptOf(u.ID)]
	return known || !p.config.Partial
}
