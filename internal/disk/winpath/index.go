package winpath

import (
	"fmt"
	"io/fs"
	"strings"
)

// Fold returns the spelling that all cases of a name share.
func Fold(name string) string { return strings.ToUpper(name) }

// Index finds names in a list without regard to letter case.
type Index struct {
	names  []string
	folded map[string][]int
}

// NewIndex indexes names, which the caller must not change afterwards.
func NewIndex(names []string) *Index {
	folded := make(map[string][]int, len(names))
	for i, name := range names {
		key := Fold(name)
		folded[key] = append(folded[key], i)
	}
	return &Index{names, folded}
}

// Names returns the list.
func (x *Index) Names() []string { return x.names }

// Match returns a name's place in the list. The exact spelling wins; without it,
// only one spelling may match. The error for no match is [fs.ErrNotExist].
func (x *Index) Match(name string) (int, error) {
	matches := x.folded[Fold(name)]
	if len(matches) == 0 {
		return 0, fs.ErrNotExist
	}
	for _, i := range matches {
		if x.names[i] == name {
			return i, nil
		}
	}
	first := x.names[matches[0]]
	for _, i := range matches {
		if x.names[i] != first {
			return 0, fmt.Errorf("the name is ambiguous: %q and %q differ only in letter case", first, x.names[i])
		}
	}
	return matches[0], nil
}
