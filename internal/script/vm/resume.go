package vm

import (
	"errors"
	"slices"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/program"
)

// A saved game keeps no locals and no code offsets. To resume it, each of its scripts
// starts afresh and sets itself up. Its continue-restore then jumps to the saved place.

var resumeHandlers = Join(
	Do(func(m *Machine, _ opMarkSaveFrame) { m.state.savedDepth = len(m.state.stack) }),
	Do(continueRestore),
)

// resumption is a resume in progress, or else zero.
type resumption struct {
	stops   []stop `stored:"stops"`   // the root first
	started int    `stored:"started"` // of the stops
}

// stop is a [Bookmark] in indices of instructions, or nowhere.
type stop struct {
	script scriptID `stored:"script"`
	calls  []int32  `stored:"calls"`
	page   int32    `stored:"page"`
	callee int32    `stored:"callee"`
}

// Bookmarks returns the running scripts from the root up to the one that is marked
// for saves or, without a mark, all of them.
func (m *Machine) Bookmarks() []program.Bookmark {
	s := m.state
	saved := s.stack
	if s.savedDepth > 0 {
		saved = saved[:s.savedDepth]
	}
	marks := make([]program.Bookmark, len(saved))
	for depth, a := range saved {
		tables := m.scripts.get(a.script)
		mark := program.Bookmark{Script: m.resourceOf(a.script), Callee: nowhere}
		mark.Message = tables.pages.placeOf(a.page)
		if depth < len(saved)-1 {
			mark.Callee = tables.scriptCalls.placeOf(int32(a.next.caller()))
		}
		for _, back := range s.returnsAt(depth) {
			place := tables.calls.placeOf(int32(back.caller()))
			if place == nowhere {
				break // a callback, such as the one that opened the menu
			}
			mark.Returns = append(mark.Returns, place)
		}
		marks[depth] = mark
	}
	return marks
}

func (s *State) returnsAt(depth int) []position {
	end := len(s.returns)
	if depth+1 < len(s.stack) {
		end = s.stack[depth+1].firstReturn
	}
	return s.returns[s.stack[depth].firstReturn:end]
}

// Resume drops the running scripts, and takes up those of 1 to MaxDepth bookmarks.
// If there is a prelude, that script runs to its end first.
func (m *Machine) Resume(marks []program.Bookmark, prelude *Asset) {
	s := m.state
	var stops []stop
	for _, mark := range marks {
		stops = append(stops, m.findStop(mark))
	}
	if !m.pay(restartSteps) {
		return
	}
	m.popAll()
	m.emptySchedule()
	s.started, s.resumption = s.roots, resumption{stops: stops}
	if prelude != nil {
		m.CallScript(*prelude)
	} else {
		m.startNextStop()
	}
}

func (m *Machine) findStop(mark program.Bookmark) stop {
	id := scriptID(m.state.roots)
	if mark.Script != m.resourceOf(id) {
		id = m.load(mark.Script)
	}
	if id == 0 {
		return stop{}
	}
	tables := m.scripts.get(id)
	found := stop{script: id, page: tables.pages.at(mark.Message), callee: tables.scriptCalls.at(mark.Callee)}
	for _, place := range mark.Returns {
		if call := tables.calls.at(place); call != nowhere {
			found.calls = append(found.calls, call)
		}
	}
	return found
}

func (m *Machine) startNextStop() {
	r := &m.state.resumption
	next := r.stops[r.started]
	r.started++
	m.callScript(next.script)
	if m.fault == nil {
		m.restoreStop(next)
	}
}

// restoreStop gives the running script the page and subroutines that it had.
func (m *Machine) restoreStop(at stop) {
	s := m.state
	m.top.page = at.page
	s.returns = s.returns[:m.top.firstReturn]
	for _, call := range at.calls {
		s.returns = append(s.returns, position{index: call + 1})
	}
}

func continueRestore(m *Machine, _ opContinueRestore) {
	s, r := m.state, &m.state.resumption
	if len(s.stack) != r.started {
		return // no resume, or a script that a set-up has called
	}
	at := r.stops[r.started-1]
	m.restoreStop(at) // the set-up may have started a page
	if r.started < len(r.stops) {
		if at.callee != nowhere {
			m.top.next = position{index: at.callee + 1}
		}
		m.startNextStop()
		return
	}
	*r, s.savedDepth = resumption{}, len(s.stack)
	if at.page != nowhere {
		m.top.next = position{index: at.page}
	}
}

// leaveResuming follows the end of a script while a resume is in progress.
func (m *Machine) leaveResuming() {
	switch depth := len(m.state.stack); {
	case depth < m.state.resumption.started:
		m.failf("the script has ended without continue-restore (0xae), so its save cannot be resumed")
	case depth == 0: // the prelude
		m.startNextStop()
	}
}

func (s *State) checkResumption() error {
	r := s.resumption
	fits := 0 <= r.started && r.started <= len(r.stops) && 0 <= s.savedDepth && s.savedDepth <= len(s.stack)
	for depth, at := range r.stops {
		isRunning := depth < r.started && depth < len(s.stack)
		fits = fits && s.hasScript(at.script) && (!isRunning || s.stack[depth].script == at.script)
		for _, index := range append([]int32{at.page, at.callee}, at.calls...) {
			fits = fits && s.holds(instruction{at.script, index + 1})
		}
	}
	if !fits {
		return errors.New("a save resumes outside its scripts")
	}
	return nil
}

// Globals returns a copy of the global variables, with the strings in a character set.
func (m *Machine) Globals(in *charset.Charset) program.Globals {
	g := program.Globals{Integers: slices.Clone(m.globals.ints), Floats: slices.Clone(m.globals.floats)}
	for _, cell := range m.globals.strings {
		if m.charsetOf(cell) != in {
			cell.raw = m.recode(cell, in)
		}
		g.Strings = append(g.Strings, cell.raw)
	}
	return g
}

// SetGlobals replaces all global variables. The values must be within the limits of
// package program, and the strings in UTF-8 or in the run's code page.
func (m *Machine) SetGlobals(g program.Globals, in *charset.Charset) {
	b := m.globals
	named := len(b.ints) // the running scripts rely on these cells
	m.reset(globalScope)
	if !grow(m, &b.ints, int32(max(named, len(g.Integers)))) ||
		!grow(m, &b.floats, int32(len(g.Floats))) || !grow(m, &b.strings, int32(len(g.Strings))) {
		m.popAll() // the run ends, with a state that needs no cells
		return
	}
	copy(b.ints, g.Integers)
	copy(b.floats, g.Floats)
	for i, raw := range g.Strings {
		if m.take(int64(len(raw))) {
			b.strings[i] = text{raw: raw, isUTF8: in == charset.UTF8}
		}
	}
}
