package progress

import (
	"slices"

	"example.com/maid/internal/script/program"
)

// A chain is the running calls from the outermost on, and then the line that they lead to.

func (f *finder) oldLine(script string, statement int32) line {
	return f.old.starts[slices.Index(f.old.names, script)] + line(statement)
}

// leadTo returns the chain to what has become of a saved step.
func (f *finder) leadTo(level int) (chain []link, found bool) {
	step := f.levels[level]
	at := f.newOf[step.at]
	if at == none {
		return nil, false
	}
	change := Same
	if f.edition.statement(at).Shown != step.Shown {
		change = Reworded
	}
	return f.lead(link{at, change}, level, nil)
}

// lead returns the chain to a line that stands in a saved step's place. Unless the line has moved
// to another body, its callers must be those that were saved.
func (f *finder) lead(last link, level int, entered []body) (chain []link, found bool) {
	e, step := &f.edition, f.levels[level]
	in := e.bodyOf(last.at)
	hasMoved := in != body{f.scriptNow[step.script], step.Proc}
	for outer := level - 1; outer >= 0 && (hasMoved || outer == level-1); outer-- {
		call := f.newOf[f.levels[outer].at]
		if f.old.Kinds[f.levels[outer].at] == program.SubroutineCall && !hasMoved {
			chain, found = f.leadTo(outer)
			return append(chain, last), found && e.scriptOf(call) == in.script
		}
		if call != none && e.calls(call, in) {
			if chain, found = f.leadTo(outer); found {
				return append(chain, last), true
			}
		}
	}
	if in == (body{}) {
		return []link{last}, true
	}
	for call := line(0); hasMoved && int(call) < len(f.oldOf) && !slices.Contains(entered, in); call++ {
		if e.Kinds[call].IsCall() && f.isNew(call) && e.calls(call, in) {
			if chain, found = f.lead(link{call, Other}, level, append(entered, in)); found {
				return append(chain, last), true
			}
		}
	}
	return nil, false
}

func (f *finder) isNew(l line) bool {
	return f.oldOf[l] == none || f.old.Words[f.oldOf[l]] != f.new.Words[l]
}

// leadToEarlier returns the chain to the nearest line that ran before the saved place, and is left.
func (f *finder) leadToEarlier() []link {
	for level, step := range slices.Backward(f.levels) {
		following := f.newOf[min(unpairedAround(f.newOf, step.at).to, f.old.end()-1)]
		for l := step.at; f.old.Kinds[l] != program.Top && (step.Proc == "" || f.old.Kinds[l] != program.ProcHead); {
			l -= max(line(f.old.Backs[l]), 1)
			at := f.newOf[l]
			if at == none || following != none && at > following && f.new.scriptOf(at) == f.new.scriptOf(following) {
				continue // it is gone, or has moved past the place
			}
			if chain, found := f.leadFrom(at, level); found {
				return chain
			}
		}
	}
	return []link{{0, Other}}
}

// leadFrom is lead for a line that may be a proc's head, which stands for the start of its body.
func (f *finder) leadFrom(at line, level int) (chain []link, found bool) {
	if f.new.Kinds[at] != program.ProcHead {
		return f.lead(link{at, Other}, level, nil)
	}
	if f.levels[level].Proc == "" {
		return nil, false
	}
	chain, found = f.leadTo(level - 1)
	return append(chain, link{at, Other}), found
}

// backToPage takes a chain back to a page, or else to where only a jump leads.
func (f *finder) backToPage(chain []link) []link {
	for {
		last := &chain[len(chain)-1]
		if inner := f.lastPageOf(last.at, nil); inner != nil {
			return append(chain[:len(chain)-1], inner...)
		}
		if kind := f.new.Kinds[last.at]; len(chain) > 1 && (kind == program.Top || kind == program.ProcHead) {
			chain = chain[:len(chain)-1]
			last = &chain[len(chain)-1]
		}
		before := f.new.before(last.at)
		if before == none {
			return chain
		}
		*last = link{before, Other}
	}
}

// lastPageOf returns the chain from a line to the last page that it surely tells, or nil.
func (f *finder) lastPageOf(at line, entered []body) []link {
	e := &f.edition
	if e.Kinds[at].IsPage() {
		return []link{{at, Other}}
	}
	called, known := e.callee(at)
	if !known || slices.Contains(entered, called) || len(entered) == program.MaxDepth/4 {
		return nil
	}
	l := e.bottom(called.script)
	if proc := e.programs[called.script].Outline.Procs[called.proc]; called.proc != "" {
		if proc.Recurs || proc.Last < 0 {
			return nil
		}
		l = e.starts[called.script] + line(proc.Last)
	}
	for ; l != none; l = e.before(l) {
		if inner := f.lastPageOf(l, append(entered, called)); inner != nil {
			return append([]link{{at, Other}}, inner...)
		}
	}
	return nil
}
