package vm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/progress"
)

// Move takes a story's state over to scripts that have changed since it was saved. The statement
// that was running starts again.
type Move struct {
	Notice progress.Notice
	// IsSamePlace says that the statement which starts again is the saved one.
	IsSamePlace bool

	saved   *progress.Saved
	route   *progress.Route
	scripts []*script // for each of the saved state's; nil if it is gone
	old     State
	newIDs  map[string]scriptID // by portable name, the saved one too
}

// PlanMove finds where a state that [Machine.Verify] refuses can go on. It changes nothing.
func (m *Machine) PlanMove(s *State, saved *progress.Saved) (*Move, error) {
	if s.roots != len(m.roots) {
		return nil, m.Verify(s)
	}
	if err := saved.Check(); err != nil {
		return nil, err
	}
	if saved.Outer+len(saved.Scripts) > len(s.stack) {
		return nil, errors.New("its place in the story does not match its scripts")
	}
	mv := &Move{IsSamePlace: true, saved: saved, route: new(progress.Route), scripts: slices.Clone(m.roots), old: *s}
	for _, loaded := range s.scripts[s.roots:] {
		found, _ := m.read(s.fileOf(loaded)) // only one that is running must be there
		mv.scripts = append(mv.scripts, found)
	}
	for _, a := range s.stack[:saved.Outer] {
		if found := mv.scripts[a.script-1]; found == nil || !s.scripts[a.script-1].is(found.program) {
			return nil, fmt.Errorf("the script %s has changed since", program.Printable(s.scripts[a.script-1].name))
		}
	}
	if mv.Notice = saved.Notice; len(saved.Scripts) > 0 {
		return mv, mv.findRoute(m.env.Script)
	}
	was, is := s.scripts[s.roots-1].name, m.roots[s.roots-1].program
	if len(s.stack) == 0 && !strings.EqualFold(was, is.Portable()) {
		return nil, differs(was, is)
	} else if len(s.stack) == 0 && !saved.IsRetold {
		mv.Notice = progress.Ended
	}
	return mv, nil
}

// IsRetold repeats that of the saved place.
func (mv *Move) IsRetold() bool { return mv.saved.IsRetold }

func (s *State) fileOf(loaded loadedScript) Asset {
	file := Asset{ID: loaded.origin.id, Name: loaded.origin.name}
	if loaded.origin.from != 0 {
		file.From = s.scripts[loaded.origin.from-1].name
	}
	return file
}

func (mv *Move) findRoute(load progress.Loader) (err error) {
	s := &mv.old
	running := s.stack[mv.saved.Outer:][:len(mv.saved.Scripts)]
	first := mv.scripts[running[0].script-1]
	if first == nil || first.program.Outline == nil {
		return fmt.Errorf("the story %s is gone", program.Printable(s.scripts[running[0].script-1].name))
	}
	var files []Asset
	for _, a := range running[1:] {
		files = append(files, s.fileOf(s.scripts[a.script-1]))
	}
	if mv.route, err = progress.Find(mv.saved, first.program, files, load); err != nil {
		return err
	}
	frames := mv.route.Frames
	if mv.saved.Outer+len(frames) > MaxDepth {
		return fmt.Errorf("its page now lies within more than the limit of %d scripts", MaxDepth)
	}
	stops := frames[len(frames)-1].Stops
	mv.Notice, mv.IsSamePlace = cmp.Or(mv.route.Notice, mv.Notice), stops[len(stops)-1].Change != progress.Other
	return nil
}

// Move carries out a plan, in the place of [Machine.DropCaches], once the machine has the plan's state.
func (m *Machine) Move(mv *Move) {
	s := m.state
	mv.old = *s                       // the machine's own copy, which may be taken apart
	globals := &s.scopes[globalScope] // two variables may have exchanged their cells
	globals.ints, globals.floats = slices.Clone(globals.ints), slices.Clone(globals.floats)
	globals.strings = slices.Clone(globals.strings)
	s.scripts, s.running, s.warnings = nil, instruction{script: 1}, warnings{}
	s.cases, s.resumption, s.savedDepth = nil, resumption{}, 0
	m.scripts, mv.newIDs = catalog{}, map[string]scriptID{}
	for i, found := range mv.scripts {
		if loaded := mv.old.scripts[i]; found != nil {
			mv.newIDs[loaded.name] = m.adopt(mv, mv.old.fileOf(loaded), found)
		}
	}
	for _, frame := range mv.route.Frames {
		if mv.newIDs[frame.Program.Portable()] == 0 {
			m.adopt(mv, frame.File, compile(frame.Program))
		}
	}
	mv.moveOuter(s)
	m.relink(m.scripts)
	m.steps = m.config.MaxSteps
	for _, frame := range mv.route.Frames {
		m.enterFrame(mv, frame)
	}
	m.movePointers(mv)
	m.moveLook(mv)
	m.stopped = false
}

// adopt adds a script to the state.
func (m *Machine) adopt(mv *Move, file Asset, found *script) scriptID {
	s := m.state
	if len(s.scripts) < s.roots {
		s.addScript(origin{}, found.program)
		m.scripts.addRoot(found)
	} else {
		from := origin{id: file.ID, name: file.Name, from: mv.newIDs[file.From]}
		s.addScript(from, found.program)
		m.compiled[m.scripts.resourceOf(from)] = found
		m.scripts.add(m.scripts.resourceOf(from), found)
	}
	mv.newIDs[found.program.Portable()] = scriptID(len(s.scripts))
	return scriptID(len(s.scripts))
}

func (mv *Move) newID(old scriptID) scriptID { return mv.newIDs[mv.old.scripts[old-1].name] }

func (mv *Move) isUnchanged(old scriptID) bool {
	return mv.scripts[old-1] != nil && mv.old.scripts[old-1].is(mv.scripts[old-1].program)
}

// moveOuter leaves a state only the running scripts that come before the route.
func (mv *Move) moveOuter(s *State) {
	if len(mv.route.Frames) > 0 {
		s.returns = slices.Clone(s.returns[:s.stack[mv.saved.Outer].firstReturn])
		s.stack, s.sleep = slices.Clone(s.stack[:mv.saved.Outer]), sleep{}
		clear(s.scopes[calledScope(len(s.stack)):firstPreloaded])
	}
	for depth := range s.stack {
		s.stack[depth].script = mv.newID(s.stack[depth].script)
		s.stack[depth].registered = mv.moveRegistered(s.stack[depth].registered)
	}
	s.preloaded = slices.Clone(s.preloaded)
	for _, a := range mv.old.stack[len(s.stack):] {
		if slot, isPreloaded := a.scope.slot(); isPreloaded {
			s.preloaded[slot] = a
		}
	}
	for slot, a := range s.preloaded {
		if a.script == 0 {
			continue
		}
		if !mv.isUnchanged(a.script) {
			s.scopes[a.scope] = banks{}
		}
		s.preloaded[slot] = activation{script: mv.newID(a.script), scope: a.scope, registered: mv.moveRegistered(a.registered)}
	}
	s.beat.onTime, s.beat.catchUp = mv.Callback(s.beat.onTime), mv.Callback(s.beat.catchUp)
	for i := range s.schedule.entries {
		entry := &s.schedule.entries[i]
		entry.onTime, entry.late = mv.Callback(entry.onTime), mv.Callback(entry.late)
	}
}

func (mv *Move) moveRegistered(r Registered) Registered {
	r.Hide, r.Show, r.Stepped = mv.Callback(r.Hide), mv.Callback(r.Show), slices.Clone(r.Stepped)
	for _, callbacks := range [][]Callback{r.Actions[:], r.Stepped} {
		for i, c := range callbacks {
			callbacks[i] = mv.Callback(c)
		}
	}
	return r
}

// Callback returns what has become of a saved callback, after [Machine.Move]. That may be none.
func (mv *Move) Callback(c Callback) Callback {
	old := scriptID(c.Script)
	switch {
	case !mv.old.hasScript(old):
	case mv.isUnchanged(old):
		return Callback{Script: int32(mv.newID(old)), Offset: c.Offset, Again: c.Again}
	case len(mv.route.Frames) > 0:
		if in, offset, found := mv.route.Label(mv.old.scripts[old-1].name, c.Offset); found {
			return Callback{Script: int32(mv.newIDs[in.Portable()]), Offset: offset}
		}
	}
	return Callback{}
}

// enterFrame starts a script at its stops, with its saved values.
func (m *Machine) enterFrame(mv *Move, frame progress.Frame) {
	s, outline := m.state, frame.Program.Outline
	id := mv.newIDs[frame.Program.Portable()]
	m.callScript(id)
	if m.fault != nil {
		return
	}
	for _, a := range mv.old.stack[mv.saved.Outer:] {
		if mv.newID(a.script) == id {
			m.top.registered = mv.moveRegistered(a.registered)
		}
	}
	m.moveVariables(mv, frame)
	last := len(frame.Stops) - 1
	for _, stop := range frame.Stops[:last] {
		s.returns = append(s.returns, position{index: outline.Statements[stop.Statement].Code.To + 1})
	}
	at := outline.Statements[frame.Stops[last].Statement]
	m.top.next = position{index: at.Code.From}
	if len(s.stack) < mv.saved.Outer+len(mv.route.Frames) {
		random := s.random
		m.runAside(at.Code) // which gives the called script its characters' present names
		s.random, m.top.next = random, position{index: at.Code.To + 1}
	}
	s.running = instruction{id, at.Code.From}
}
