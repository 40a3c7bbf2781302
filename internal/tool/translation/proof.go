package translation

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"image"
	"io"
	"slices"
)

// Picture takes the frame of a page, which it must not keep.
type Picture func(name string, frame *image.RGBA) error

// look runs the project's one script with drawing, until it has shown some entries.
func (p *Project) look(
	ctx context.Context, ed *edition, script *script, wanted []*Entry,
	onPage func(*image.RGBA, []string) error,
) (sightings, error) {
	v := &visit{edition: ed, source: script.Source, config: p.config.Run, onPage: onPage}
	err := v.cover(ctx, wanted)
	return v.seen, err
}

var errShown = errors.New("the entry has been shown")

// Show hands each page of an entry to draw. The patch may be nil, for the original.
func (p *Project) Show(ctx context.Context, patch *Patch, e *Entry, draw func(*image.RGBA) error) error {
	if !e.isPage() {
		return fmt.Errorf("%s is a string, which is on no page of its own", e.ID)
	}
	ed := p.original
	if patch != nil {
		ed = patch.edition
	}
	script, err := p.only()
	if err != nil {
		return err
	}
	shown := false
	_, err = p.look(ctx, ed, script, []*Entry{e}, func(frame *image.RGBA, ids []string) error {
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
	case !shown:
		return fmt.Errorf("%v: no run reaches the entry %s", e.Place, e.ID)
	}
	return nil
}

// Sheet is a page for a proofreader.
type Sheet struct {
	Script string
	Rows   []*Row
}

// Row is an entry on a sheet.
type Row struct {
	Unit
	Before, After []string // the names of its pictures
	Findings      []Finding
}

// Proof draws each page of the project's one script, before and after.
func (p *Patch) Proof(ctx context.Context, save Picture) (*Sheet, error) {
	script, err := p.project.only()
	if err != nil {
		return nil, err
	}
	entries := script.entries
	sheet, rows := &Sheet{Script: script.candidate.Name}, map[string]*Row{}
	for _, e := range entries {
		row := &Row{Unit: Unit{ID: e.ID, Place: e.shortPlace(), Source: e.Source}}
		if u := p.edition.file.byID[e.ID]; u != nil {
			row.Translation = u.Translation
		}
		rows[e.ID] = row
		sheet.Rows = append(sheet.Rows, row)
	}
	step, stop := p.project.config.Progress("pictures", 0)
	defer stop()
	draw := func(ed *edition, prefix string, pictures func(*Row) *[]string) (sightings, error) {
		count := 0
		return p.project.look(ctx, ed, script, entries, func(frame *image.RGBA, ids []string) error {
			ids = slices.DeleteFunc(ids, func(id string) bool { return rows[id] == nil })
			if len(ids) == 0 {
				return nil
			}
			count++
			name := fmt.Sprintf("%s_%04d.png", prefix, count)
			for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
				*pictures(rows[id]) = append(*pictures(rows[id]), name)
			}
			step()
			return save(name, frame)
		})
	}
	if _, err := draw(p.project.original, "before", func(r *Row) *[]string { return &r.Before }); err != nil {
		return nil, err
	}
	seen, err := draw(p.edition, "after", func(r *Row) *[]string { return &r.After })
	if err != nil {
		return nil, err
	}
	for id, s := range seen {
		if row := rows[id]; row != nil {
			row.Speaker = s.speaker
		}
	}
	for _, finding := range p.report(seen).Findings {
		if row := rows[finding.ID]; row != nil {
			row.Findings = append(row.Findings, finding)
		}
	}
	return sheet, nil
}

//go:embed proof.html
var sheetTemplate string

// Write writes the sheet as HTML.
func (s *Sheet) Write(w io.Writer) error {
	return template.Must(template.New("").Parse(sheetTemplate)).Execute(w, s)
}
