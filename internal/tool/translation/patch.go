package translation

import (
	"context"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/source"
)

// Patch is a project's scripts under a translation.
type Patch struct {
	project   *Project
	matched   matched
	edition   *edition
	changed   []*script // as the translation leaves them
	Unchanged []source.Candidate
	Words     map[string]string // of the reader's screens, and the title
	// Findings are those that need no run. An entry with an error stays as it was.
	Findings []Finding
}

// Translate applies a file to the scripts.
func (p *Project) Translate(ctx context.Context, f *File) (*Patch, error) {
	m := p.match(f)
	f = m.File
	patch := &Patch{project: p, matched: m, edition: &edition{file: f, source: p.original}}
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
	}
	patch.Findings = append(patch.Findings, m.findings...)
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
		case u == nil || u.Translation == "":
			left = append(left, f.finding(e, Untranslated, ""))
		case u.Status == Fuzzy && !p.matched.doubted[e.ID]:
			left = append(left, f.finding(e, Unreviewed, "it may be stale, and is not used until it is reviewed"))
		}
	}
	return left
}
