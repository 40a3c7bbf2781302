package translation

import (
	"errors"
	"fmt"
	"strings"

	"example.com/maid/internal/script/program"
)

// Finding is something that is wrong with an entry.
type Finding struct {
	ID      string
	Place   program.Place // in the translator's file, if the entry is there
	Problem Problem
	Detail  string
}

// Problem is a kind of [Finding].
type Problem string

// The problems.
const (
	Untranslated Problem = "untranslated"
	Unreviewed   Problem = "fuzzy"
	Stale        Problem = "stale"
	BadMarkup    Problem = "markup"
	SheetError   Problem = "spreadsheet"
	IsKey        Problem = "key"
	NoCode       Problem = "encoding"
	NoGlyph      Problem = "font"
	NotWrapped   Problem = "not wrapped"
	Overflows    Problem = "overflow"
	Spills       Problem = "spill"
	Shrinks      Problem = "shrunk"
	IsCut        Problem = "cut"
	NoPath       Problem = "unreached" // which is no fault of the translation's
)

// IsError reports whether the problem keeps a translation from being imported.
func (p Problem) IsError() bool {
	return p == Stale || p == BadMarkup || p == SheetError || p == NoCode
}

// Refuse returns all the findings that are errors as one, and warns of the rest.
func Refuse(findings []Finding, warn func(string)) error {
	var faults []error
	for _, finding := range findings {
		if finding.Problem.IsError() {
			faults = append(faults, &program.Error{Place: finding.Place, Err: errors.New(finding.Message())})
		} else {
			warn(finding.String())
		}
	}
	return errors.Join(faults...)
}

func (f Finding) String() string {
	return fmt.Sprintf("%v: %s", f.Place, program.Printable(f.Message()))
}

// Message says all but the place.
func (f Finding) Message() string {
	return strings.TrimSuffix(fmt.Sprintf("%s: %s: %s", f.ID, f.Problem, f.Detail), ": ")
}

// finding returns one for an entry of a script.
func (f *File) finding(e *Entry, problem Problem, detail string) Finding {
	place := e.Place
	if u := f.byID[e.ID]; u != nil {
		place = f.placeOf(u.line)
	}
	return Finding{e.ID, place, problem, detail}
}

// listChars names the first few of some characters, once each.
func listChars(chars []rune) (list string) {
	const most = 8
	seen := map[rune]bool{}
	for _, r := range chars {
		switch {
		case seen[r]:
			continue
		case len(seen) == most:
			return list + " and others"
		case len(seen) > 0:
			list += ", "
		}
		seen[r] = true
		list += fmt.Sprintf("%#U", r)
	}
	return list
}
