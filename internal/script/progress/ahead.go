package progress

import (
	"slices"

	"example.com/maid/internal/script/program"
)

// ahead marks the lines that are still to run after a chain, as far as their order tells: the rest
// of each running body, and all that those lines call.
func (b *book) ahead(chain []line, callee func(line) (head line)) map[line]bool {
	marked, entered := map[line]bool{}, map[line]bool{}
	var markAfter func(from line)
	markAfter = func(from line) {
		for l, head, end := from+1, b.headOf(from), b.bottom(b.scriptOf(from)); l < end; l++ {
			if b.headOf(l) != head {
				continue
			}
			marked[l] = true
			if called := callee(l); called != none && !entered[called] {
				entered[called] = true
				markAfter(called)
			}
		}
	}
	for _, l := range chain {
		markAfter(l)
	}
	return marked
}

// outOfLoops returns a chain with each line replaced by the outermost loop around it, if any.
func (b *book) outOfLoops(chain []line) (outer []line) {
	for _, start := range chain {
		for l := start; b.before(l) != none; l = b.before(l) {
			if b.before(l) == l-1 && b.Kinds[l-1] == program.Loop {
				start = l - 1
			}
		}
		outer = append(outer, start)
	}
	return outer
}

// headOf returns the head of a line's proc, or else the top of its script.
func (b *book) headOf(l line) line { return b.starts[b.scriptOf(l)] + line(b.Heads[l]) }

// calledProc returns the head of the proc that a line calls, or none.
func (b *book) calledProc(l line) line {
	if b.Callees[l] == 0 {
		return none
	}
	return b.starts[b.scriptOf(l)] + line(b.Callees[l])
}

// passesPages reports whether a chain leaves behind a page, or a call, that the saved story had yet to come to.
func (f *finder) passesPages(chain []link) bool {
	var before, now []line
	for _, step := range f.levels {
		before = append(before, step.at)
	}
	for _, l := range chain {
		now = append(now, l.at)
	}
	// The first is for the pages of this round of a loop, and the second for those of later ones.
	return f.drops(before, now) || f.drops(f.old.outOfLoops(before), f.new.outOfLoops(now))
}

func (f *finder) drops(before, now []line) bool {
	e := &f.edition
	stillAhead := e.ahead(now, func(l line) line {
		if called, known := e.callee(l); known && called.proc == "" {
			return e.starts[called.script]
		}
		return e.calledProc(l)
	})
	for l := range f.old.ahead(before, f.old.calledProc) {
		if kind, to := f.old.Kinds[l], f.newOf[l]; (kind.IsPage() || kind.IsCall()) && to != none && !stillAhead[to] &&
			!slices.Contains(now, to) {
			return true
		}
	}
	return false
}
