package translation

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"image"
	"io"
	"maps"
	"math"
	"slices"

	"example.com/maid/internal/script/program"
)

// Picture takes the frame of a page or a part of it, which it must not keep.
type Picture func(name string, frame *image.RGBA) error

// onPage gets each frame that shows some entries for the first time.
type onPage func(frame *image.RGBA, ids []string) error

// look runs scripts with drawing, until they have shown some entries.
func (p *Project) look(ctx context.Context, ed *edition, wanted []*Entry, onPage onPage) (*tour, error) {
	t, err := p.tour(ctx, ed, wanted, onPage)
	var pool bootedPool
	for _, s := range p.scripts {
		own := func(e *Entry) bool { return e.isPage() && e.script == s.Entry().Name }
		if err == nil && slices.ContainsFunc(wanted, own) {
			v := &visit{edition: ed, around: ed, source: s.Source, config: p.config.Run, onPage: onPage}
			err = p.visit(ctx, v, &pool, slices.DeleteFunc(slices.Clone(wanted), func(e *Entry) bool { return !own(e) }))
			t.seen.take(v.seen)
		}
	}
	return t, err
}

var errShown = errors.New("the entry has been shown")

// Show hands each page of an entry to draw. The patch may be nil, for the original.
func (p *Project) Show(ctx context.Context, patch *Patch, e *Entry, draw func(*image.RGBA) error) error {
	if !e.isPage() && e.operand != inSource {
		return fmt.Errorf("%s is a string, which is on no page of its own", e.ID)
	}
	ed := p.original
	if patch != nil {
		ed = patch.edition
	}
	shown := false
	t, err := p.look(ctx, ed, []*Entry{e}, func(frame *image.RGBA, ids []string) error {
		switch {
		case slices.Contains(ids, e.ID):
			shown = true
			return draw(frame)
		case shown:
			return errShown
		}
		return nil
	})
	switch {
	case err != nil && !errors.Is(err, errShown):
		return err
	case !shown && !e.isPage() && !e.isTold:
		return fmt.Errorf("%s is a string, which no run showed on a page", e.ID)
	case !shown:
		return errors.Join(append(t.faults, fmt.Errorf("%v: no run reaches the entry %s", e.Place, e.ID))...)
	}
	return nil
}

// Sheet is a page for a proofreader.
type Sheet struct {
	Script string
	Rows   []*Row
	Faults []error // that stopped runs
	// Strays are the findings of the file's units that no row stands for.
	Strays []Finding
}

// Tally is the rows that have one kind of finding.
type Tally struct {
	Problem Problem
	Rows    []*Row
}

// Tallies returns one for each kind of finding that the rows have.
func (s *Sheet) Tallies() (tallies []Tally) {
	rows := map[Problem][]*Row{}
	for _, row := range s.Rows {
		for _, finding := range row.Findings {
			rows[finding.Problem] = append(rows[finding.Problem], row)
		}
	}
	for _, problem := range slices.Sorted(maps.Keys(rows)) {
		tallies = append(tallies, Tally{problem, rows[problem]})
	}
	return tallies
}

// Count returns that of all findings, in words.
func (s *Sheet) Count() string {
	count := len(s.Strays)
	for _, row := range s.Rows {
		count += len(row.Findings)
	}
	return program.Plural(count, "finding")
}

// Row is an entry on a sheet.
type Row struct {
	Unit
	Before, After []Page
	Findings      []Finding
	Unreached     string // says so, for a story's line
}

// Proof draws each page of the project's one script or story, before and after.
func (p *Patch) Proof(ctx context.Context, save Picture) (*Sheet, error) {
	scripts, err := p.project.only()
	if err != nil {
		return nil, err
	}
	entries := p.project.Entries()
	sheet, rows := &Sheet{Script: scripts[0].candidate.Name}, map[string]*Row{}
	if len(scripts) > 1 {
		sheet.Script = scripts[0].first().Entry().Portable()
	}
	for _, e := range slices.Concat(entries, p.project.words) {
		row := &Row{Unit: *e.unit()}
		if u := p.edition.file.byID[e.ID]; u != nil {
			row.Translation = u.Translation
		}
		rows[e.ID] = row
		sheet.Rows = append(sheet.Rows, row)
	}
	step, stop := p.project.config.Progress("pictures", 0)
	defer stop()
	draw := func(ed *edition, prefix string, pictures func(*Row) *[]Page) (*tour, error) {
		a := album{prefix: prefix, save: save, mostWhole: math.MaxInt}
		if scripts[0].Entry().IsStory || len(scripts) > 1 {
			a.mostWhole = wholePages
		}
		return p.project.look(ctx, ed, entries, func(frame *image.RGBA, ids []string) error {
			ids = slices.DeleteFunc(ids, func(id string) bool { return rows[id] == nil })
			if len(ids) == 0 {
				return nil
			}
			page, err := a.add(frame)
			for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
				*pictures(rows[id]) = append(*pictures(rows[id]), page)
			}
			step()
			return err
		})
	}
	before, err := draw(p.project.original, "before", func(r *Row) *[]Page { return &r.Before })
	if err != nil {
		return nil, err
	}
	after, err := draw(p.edition, "after", func(r *Row) *[]Page { return &r.After })
	if err != nil {
		return nil, err
	}
	for id, s := range after.seen {
		if row := rows[id]; row != nil {
			row.Speaker = s.speaker
		}
	}
	report := p.report(before.seen, after)
	sheet.Faults = report.Failures
	for _, line := range report.UnreachedLines {
		rows[line.ID].Unreached = line.Detail
	}
	p.addFindings(sheet, rows, report.Findings)
	return sheet, nil
}

// addFindings shows a stale translation on the row of the entry that seems to have taken its place.
func (p *Patch) addFindings(sheet *Sheet, rows map[string]*Row, findings []Finding) {
	heirs := map[program.Place]*Row{}
	for id, old := range p.matched.stale {
		if old.isUsed() {
			heirs[p.matched.placeOf(old.line)], rows[id].Translation = rows[id], old.Translation
		}
	}
	for _, finding := range findings {
		row, old := rows[finding.ID], p.matched.stale[finding.ID]
		switch heir := heirs[finding.Place]; {
		case finding.Problem == Untranslated && old != nil && old.isUsed():
		case finding.Problem == Stale && heir != nil:
			if was := p.matched.stale[heir.ID].Source; was != heir.Source {
				finding.Detail = "this was translated from " + program.Quote(was) + "; export again"
			}
			heir.Findings = append(heir.Findings, finding)
		case row == nil || finding.Problem == Stale && slices.Contains(p.matched.findings, finding):
			sheet.Strays = append(sheet.Strays, finding)
		default:
			row.Findings = append(row.Findings, finding)
		}
	}
}

//go:embed proof.html
var sheetTemplate string

// Write writes the sheet as HTML.
func (s *Sheet) Write(w io.Writer) error {
	return template.Must(template.New("").Parse(sheetTemplate)).Execute(w, s)
}
