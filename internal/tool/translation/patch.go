package translation

import (
	"context"
	"fmt"
	"slices"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/dialogue"
)

// Patch is a project's scripts under a translation.
type Patch struct {
	project *Project
	edition *edition
	// Changed are the scripts that the translation changes, as it leaves them.
	Changed   []*source.Source
	Unchanged []source.Candidate
	// Findings are those that need no run. An entry with an error stays as it was.
	Findings []Finding
}

// Translate applies a file to the scripts.
func (p *Project) Translate(ctx context.Context, f *File) (*Patch, error) {
	patch := &Patch{project: p, edition: &edition{file: f, fonts: p.fonts}}
	var err error
	if p.config.Wrap {
		changes := func(e *Entry) bool {
			u := f.byID[e.ID]
			return u != nil && u.Translation != "" && u.Translation != u.Source
		}
		if patch.edition.windows, _, err = p.observe(ctx, p.original, changes); err != nil {
			return nil, err
		}
	}
	sources, err := each(ctx, p, "translating", p.scripts, func(src *source.Source) (*source.Source, error) {
		patch.edition.of(src.Entry())
		return src, nil
	})
	if err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for i, src := range sources {
		script := patch.edition.of(src.Entry())
		patch.Findings = append(patch.Findings, script.findings...)
		if script.program != script.original {
			patch.Changed = append(patch.Changed, src.Starting(script.program))
		} else {
			patch.Unchanged = append(patch.Unchanged, p.scripts[i])
		}
		for _, e := range script.entries {
			known[e.ID] = true
		}
	}
	for _, u := range f.Units {
		if !known[u.ID] && p.Covers(u) && u.Status == Current && u.Translation != "" {
			const detail = "no script has this entry; export again"
			patch.Findings = append(patch.Findings, Finding{u.ID, f.placeOf(u.line), Stale, detail})
		}
	}
	return patch, nil
}

// CheckCompiling returns what keeps changed scene scripts, whose text is Unicode,
// from being compiled for a code page.
func (p *Patch) CheckCompiling() (findings []Finding) {
	f := p.edition.file
	for _, src := range p.Changed {
		for _, e := range p.project.entries[scriptName(src.Entry().Name)] {
			if u := f.byID[e.ID]; u != nil && u.Status == Current && src.Entry().Scene && e.operand != inSource {
				if detail := lacks(src.CodePage(), parse(text.Compose(u.Translation))); detail != "" {
					findings = append(findings, f.finding(e, NoCode, detail))
				}
			}
		}
	}
	return findings
}

// Apply returns a source whose scripts are translated, also those that it calls.
func (p *Patch) Apply(src *source.Source) *source.Source { return src.Rewritten(p.edition.rewrite) }

// Left returns the entries that keep their source for want of a translation.
func (p *Patch) Left() (left []Finding) {
	f := p.edition.file
	for _, e := range p.project.Entries() {
		switch u := f.byID[e.ID]; {
		case u == nil || u.Translation == "" || u.Status == Obsolete:
			left = append(left, f.finding(e, Untranslated, ""))
		case u.Status == Fuzzy:
			left = append(left, f.finding(e, Unreviewed, "it may be stale, and is not used until it is reviewed"))
		}
	}
	return left
}

// Report is what a check found.
type Report struct {
	Findings []Finding // in the order of the file
	Faults   []error   // that stopped runs

	Pages, Strings int // the entries of each kind
	Unreached      int // pages that no script came to by itself
	Forced         int // of those, the ones that forced branches led to
}

// Coverage says how much of the text the runs came to.
func (r *Report) Coverage() string {
	text := fmt.Sprintf("entries that no run reached: %d of %d on pages", r.Unreached, r.Pages)
	if r.Forced > 0 {
		text += fmt.Sprintf(" (%d of them checked by forcing branches)", r.Forced)
	}
	if r.Strings > 0 {
		text += fmt.Sprintf("; other strings, checked for their characters alone: %d", r.Strings)
	}
	return text
}

// Check runs the translated scripts, and returns all that is wrong.
func (p *Patch) Check(ctx context.Context) (*Report, error) {
	seen, faults, err := p.project.observe(ctx, p.edition, anyEntry)
	if err != nil {
		return nil, err
	}
	r := p.report(seen)
	r.Faults = faults
	return r, nil
}

func (p *Patch) report(seen sightings) *Report {
	f, r := p.edition.file, &Report{Findings: slices.Concat(p.Findings, p.Left())}
	setter := text.NewTypesetter(p.edition.fonts)
	for _, e := range p.project.Entries() {
		if u := f.byID[e.ID]; u != nil && u.Status == Current {
			if lacking := missingGlyphs(setter, u); lacking != nil {
				r.Findings = append(r.Findings, f.finding(e, NoGlyph, "no font has "+listChars(lacking)))
			}
		}
		s := seen[e.ID]
		r.count(e, s)
		if s != nil && s.overflow != dialogue.Fits {
			detail := fmt.Sprintf("%v, at %s", s.overflow, e.shortPlace())
			r.Findings = append(r.Findings, f.finding(e, Overflows, detail))
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return f.order(a.Place) - f.order(b.Place) })
	return r
}

// order puts the places outside the file after its own.
func (f *File) order(place program.Place) int {
	if place.File != f.Path {
		return program.MaxFileSize
	}
	return place.Line
}

func (r *Report) count(e *Entry, s *sighting) {
	if !e.isPage() {
		r.Strings++
		return
	}
	r.Pages++
	if s == nil || s.forced {
		r.Unreached++
	}
	if s != nil && s.forced {
		r.Forced++
	}
}

// missingGlyphs returns the characters that a translation brings in and no font has.
func missingGlyphs(setter *text.Typesetter, u *Unit) (lacking []rune) {
	for _, r := range text.Compose(u.Translation) {
		if r != '\n' && !setter.Has(r) && !slices.Contains([]rune(u.Source), r) {
			lacking = append(lacking, r)
		}
	}
	return lacking
}
