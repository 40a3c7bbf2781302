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
	project   *Project
	edition   *edition
	changed   []*script // as the translation leaves them
	Unchanged []source.Candidate
	Words     map[string]string // of the reader's screens, and the title
	// Findings are those that need no run. An entry with an error stays as it was.
	Findings []Finding
}

// Translate applies a file to the scripts.
func (p *Project) Translate(ctx context.Context, f *File) (*Patch, error) {
	patch := &Patch{project: p, edition: &edition{file: f, source: p.original}}
	var err error
	if p.config.Wrap {
		changes := func(e *Entry) bool {
			u := f.byID[e.ID]
			return u != nil && u.Translation != "" && u.Translation != u.Source
		}
		patch.edition.fonts = p.fonts()
		if patch.edition.windows, _, err = p.observe(ctx, p.original, changes); err != nil {
			return nil, err
		}
	}
	versions, err := each(ctx, p, "translating", p.scripts, func(s *script) (*version, error) {
		return patch.edition.of(s.Entry()), nil
	})
	if err != nil {
		return nil, err
	}
	known := map[string]bool{}
	patch.Words, patch.Findings = p.translateWords(f)
	for i, v := range versions {
		s := *p.scripts[i]
		patch.Findings = append(patch.Findings, v.findings...)
		if v.program != v.original {
			s.Source = s.Starting(v.program)
			patch.changed = append(patch.changed, &s)
		} else {
			patch.Unchanged = append(patch.Unchanged, s.candidate)
		}
		for _, e := range v.entries {
			known[e.ID] = true
		}
	}
	for _, u := range f.Units {
		// A word that maid's screens no longer have is no fault of the file's.
		if !known[u.ID] && p.Covers(u) && scriptOf(u.ID) != screens && u.Status == Current && u.Translation != "" {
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
	for _, src := range p.changed {
		for _, e := range src.entries {
			if u := f.byID[e.ID]; u != nil && u.Status == Current && src.Entry().Scene && e.operand != inSource {
				if detail := lacks(src.CodePage(), parse(text.Compose(u.Translation))); detail != "" {
					findings = append(findings, f.finding(e, NoCode, detail))
				}
			}
		}
	}
	return findings
}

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
	setter := text.NewTypesetter(p.project.fonts())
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
