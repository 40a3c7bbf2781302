package translation

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/story"
)

// Report is what a check found.
type Report struct {
	Findings       []Finding // in the order of the file
	Faults         []error   // that stopped a game's scenes, which may need what the game would have set
	Failures       []error   // that stopped a story, as they would for its reader
	UnreachedLines []Finding // of a story, at their places in it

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
	entries := p.project.Entries()
	after, err := p.project.tour(ctx, p.edition, entries, nil)
	if err != nil {
		return nil, err
	}
	fillsOneBox := func(e *Entry) bool { return after.seen[e.ID] == nil || after.seen[e.ID].boxes <= 1 }
	before, err := p.project.tour(ctx, p.project.original, slices.DeleteFunc(entries, fillsOneBox), nil)
	if err != nil {
		return nil, err
	}
	seen, faults, err := p.project.observe(ctx, p.edition, anyEntry)
	if err != nil {
		return nil, err
	}
	after.seen.take(seen)
	report := p.report(before.seen, after)
	report.Faults = faults
	return report, nil
}

// report judges what the runs of the translation saw, beside those of the original.
func (p *Patch) report(before sightings, after *tour) *Report {
	f, r := p.edition.file, &Report{Findings: slices.Concat(p.Findings, p.Left()), Failures: after.faults}
	note := func(e *Entry, problem Problem, format string, args ...any) {
		r.Findings = append(r.Findings, f.finding(e, problem, fmt.Sprintf(format, args...)))
	}
	setter := text.NewTypesetter(p.project.fonts())
	for _, e := range slices.Concat(p.project.Entries(), p.project.words) {
		u, s := f.byID[e.ID], after.seen[e.ID]
		if lacking := after.missingGlyphs(setter, e, u); len(lacking) > 0 {
			note(e, NoGlyph, "no font has %s", listChars(lacking))
		}
		if r.count(e, s); s == nil {
			continue
		}
		if s.overflow != dialogue.Fits {
			note(e, Overflows, "%v, at %s", s.overflow, e.shortPlace())
		}
		switch label := labelNames[s.label]; s.fit {
		case story.Shrunk:
			note(e, Shrinks, "the %s is made smaller to fit, at %s", label, e.shortPlace())
		case story.CutOff:
			note(e, IsCut, "the end of the %s is left out, at %s", label, e.shortPlace())
		}
		if was := before[e.ID]; was != nil && u != nil && s.spills(u.Translation, was, e.Source) {
			note(e, Spills, "the text fills %d boxes, and its source %d, at %s", s.boxes, was.boxes, e.shortPlace())
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return f.order(a.Place) - f.order(b.Place) })
	return r
}

var labelNames = map[story.LabelKind]string{story.OnPlate: "name", story.OnButton: "option"}

// spills reports whether a translation goes on to more boxes than its source, other than by a {page}.
func (s *sighting) spills(translation string, was *sighting, source string) bool {
	const newPage = "{page}"
	return s.boxes > was.boxes+max(0, strings.Count(translation, newPage)-strings.Count(source, newPage))
}

// order puts the places outside the file after its own.
func (f *File) order(place program.Place) int {
	if place.File != f.Path {
		return program.MaxFileSize
	}
	return place.Line
}

func (r *Report) count(e *Entry, s *sighting) {
	switch {
	case e.note != "":
		return
	case !e.isPage() && !e.isTold && s == nil:
		r.Strings++
		return
	}
	if r.Pages++; s != nil && !s.forced {
		return
	}
	r.Unreached++
	detail := "no run came here, so only its characters are checked"
	if s != nil {
		r.Forced++
		detail = "no run came here by itself, so it is shown out of turn"
	}
	if e.operand == inSource {
		r.UnreachedLines = append(r.UnreachedLines, Finding{e.ID, e.Place, NoPath, detail})
	}
}

// missingGlyphs returns the characters that a story's page lacked. For any other entry, it returns those
// that its translation brings in and no font has. The unit may be nil.
func (t *tour) missingGlyphs(setter *text.Typesetter, e *Entry, u *Unit) []rune {
	if s := t.seen[e.ID]; s != nil && e.operand == inSource {
		own := t.texts[e.ID]
		return slices.DeleteFunc(s.lacking, func(r rune) bool { return !strings.ContainsRune(own, r) })
	}
	if u == nil || u.Status != Current {
		return nil
	}
	isOld := func(r rune) bool { return r == '\n' || strings.ContainsRune(u.Source, r) }
	added := slices.DeleteFunc([]rune(text.Compose(u.Translation)), isOld)
	if t.lacking != nil && (e.operand == inSource || e.note != "") {
		return t.lacking(string(added))
	}
	return slices.DeleteFunc(added, setter.Has)
}
