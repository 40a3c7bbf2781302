package winpath

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the spelling that all cases of a name share, whether its accents
// are composed or, as macOS stores them, decomposed.
func Fold(name string) string { return strings.ToUpper(norm.NFC.String(name)) }

// asSeen also drops what cannot be seen, and makes all kinds of space one.
func asSeen(name string) string {
	return Fold(strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, name))
}

// likenesses are the ways in which two names can be the same, the closest first.
var likenesses = []func(string) string{
	func(name string) string { return name }, norm.NFC.String, Fold, asSeen,
}

// Index finds names in a list without regard to letter case, to how accents are
// stored, or to invisible characters.
type Index struct {
	names []string
	alike map[string][]int // by asSeen
}

// NewIndex indexes names, which the caller must not change afterwards.
func NewIndex(names []string) *Index {
	alike := make(map[string][]int, len(names))
	for i, name := range names {
		key := asSeen(name)
		alike[key] = append(alike[key], i)
	}
	return &Index{names, alike}
}

// Names returns the list.
func (x *Index) Names() []string { return x.names }

// Match returns a name's place in the list. The closest spelling wins, and two
// that are equally close are an error. The error for no match is [fs.ErrNotExist].
func (x *Index) Match(name string) (int, error) {
	candidates := x.alike[asSeen(name)]
	for _, like := range likenesses {
		matches := func(i int) bool { return like(x.names[i]) == like(name) }
		at := slices.IndexFunc(candidates, matches)
		if at < 0 {
			continue
		}
		first := x.names[candidates[at]]
		for _, i := range candidates[at+1:] {
			if x.names[i] != first && matches(i) {
				return 0, ambiguous(first, x.names[i])
			}
		}
		return candidates[at], nil
	}
	return 0, fs.ErrNotExist
}

func ambiguous(a, b string) error {
	if strings.EqualFold(a, b) {
		return fmt.Errorf("the name is ambiguous: %q and %q differ only in letter case", a, b)
	}
	return fmt.Errorf("the name is ambiguous: %+q and %+q look the same", a, b)
}
