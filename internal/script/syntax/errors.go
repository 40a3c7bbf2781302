package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// MaxErrors is how many mistakes are listed.
const MaxErrors = 100

// Errors gathers a script's mistakes. It keeps the first of each line, since the others mostly
// follow from it.
type Errors struct {
	byLine map[*Line]error
	more   bool
}

// Addf notes a mistake.
func (e *Errors) Addf(at Pos, format string, args ...any) {
	if !e.Wants(at) {
		return
	}
	e.add(at.Line, at.Line.Errorf(at.At, format, args...))
}

// Wants reports whether a mistake would be listed, and so is worth the search for a hint.
func (e *Errors) Wants(at Pos) bool {
	if e.byLine[at.Line] != nil {
		return false
	}
	e.more = len(e.byLine) == MaxErrors
	return !e.more
}

func (e *Errors) add(line *Line, err error) {
	if e.byLine == nil {
		e.byLine = map[*Line]error{}
	}
	e.byLine[line] = err
}

// Err returns the mistakes in the order of their files and lines, or nil if there are none.
func (e *Errors) Err() error {
	if e.byLine == nil {
		return nil
	}
	lines := slices.SortedFunc(maps.Keys(e.byLine), func(a, b *Line) int {
		return cmp.Compare(a.In.LinesBefore+a.Number, b.In.LinesBefore+b.Number)
	})
	var all []error
	for _, line := range lines {
		all = append(all, e.byLine[line])
	}
	if e.more {
		all = append(all, fmt.Errorf("there are more mistakes than these %d", MaxErrors))
	}
	return errors.Join(all...)
}
