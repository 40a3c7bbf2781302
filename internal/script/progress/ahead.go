package progress

import (
	"slices"

	"example.com/maid/internal/script/program"
)

// outlook is a way to tell what is still to run. None is exact, so each is tried.
type outlook uint8

const (
	downTheText   outlook = iota // the rest of each running body, and all that it calls
	inLaterRounds                // the same, from the top of the running loops
	alongJumps                   // the same as the first, but following each jmp
)

// passesPages reports whether a chain leaves behind a page, or a call, that the saved story had yet to come to.
func (f *finder) passesPages(chain []link) bool {
	var before, now []line
	for _, step := range f.levels {
		before = append(before, step.at)
	}
	for _, l := range chain {
		now = append(now, l.at)
	}
	e := &f.edition
	intoScripts := func(l line) line {
		if called, known := e.callee(l); known && called.proc == "" {
			return e.starts[called.script]
		}
		return e.target(l)
	}
	for _, way := range []outlook{downTheText, inLaterRounds, alongJumps} {
		stillAhead := e.ahead(now, way, intoScripts)
		for l := range f.old.ahead(before, way, f.old.target) {
			kind, to := f.old.Kinds[l], f.newOf[l]
			if (kind.IsPage() || kind.IsCall()) && to != none && !stillAhead[to] && !slices.Contains(now, to) {
				return true
			}
		}
	}
	return false
}

// ahead marks the lines that are still to run after a chain.
func (b *book) ahead(chain []line, way outlook, target func(line) line) map[line]bool {
	marked, entered := map[line]bool{}, map[line]bool{}
	var markAfter func(from line)
	markAfter = func(from line) {
		for l, head, end := from+1, b.headOf(from), b.bottom(b.scriptOf(from)); l < end; l++ {
			if b.headOf(l) != head {
				continue
			}
			marked[l] = true
			leaves := b.Kinds[l] == program.Leaving
			if to := target(l); to != none && !entered[to] && (way == alongJumps || !leaves) {
				entered[to] = true
				markAfter(to)
			}
			if leaves && way == alongJumps && b.parent(l) == head {
				return
			}
		}
	}
	for _, start := range chain {
		for l := start; way == inLaterRounds && l != b.headOf(l); l = b.parent(l) {
			if b.Kinds[l] == program.Loop {
				start = l
			}
		}
		markAfter(start)
	}
	return marked
}
