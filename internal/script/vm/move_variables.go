package vm

import (
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/progress"
)

// moveVariables gives the script that has just been entered its saved values, and first ones to
// the variables that are new.
func (m *Machine) moveVariables(mv *Move, frame progress.Frame) {
	outline := frame.Program.Outline
	restore := func(wanted func(program.Variable) bool) {
		for i, v := range outline.Variables {
			if source := frame.Sources[i]; source != nil && wanted(v) {
				m.copySaved(mv, source, v)
			}
		}
	}
	calls := map[string]int32{}
	for _, stop := range frame.Stops {
		calls[outline.Statements[stop.Statement].Proc]++
	}

	for i, source := range frame.Sources {
		if v := outline.Variables[i]; source != nil && source.Global && (!v.Global || v.Cell != source.Cell) {
			m.vacate(source.Variable)
		}
	}
	// A first value may be worked out from saved ones, and may overwrite some, as a loop's or an array's does.
	restore(func(program.Variable) bool { return true })
	for i, v := range outline.Variables {
		isNew := frame.Sources[i] == nil || frame.Sources[i].Count < v.Count
		// Another script may be using a global that this one has yet to declare.
		isDue := calls[v.Proc] > 0 && (!v.Global || v.Proc != "" || v.Statement < frame.Stops[0].Statement)
		if isNew && isDue {
			m.runAside(v.Init)
		}
	}
	restore(func(program.Variable) bool { return true })

	// A proc gets its texts in their present wording, and its new parameters.
	change := progress.Same
	for _, stop := range frame.Stops[:len(frame.Stops)-1] {
		call := outline.Statements[stop.Statement]
		if proc := outline.Procs[call.Callee]; call.Kind == program.ProcCall && proc.Recurs {
			m.put(m.cellsOf(program.Variable{Cell: proc.Depth, Count: 1}), value{number: float64(calls[call.Callee])})
		} else if call.Kind == program.ProcCall {
			change = max(change, stop.Change)
			rewords := change != progress.Same || !strings.Contains(call.Shown, "$")
			random := m.state.random
			m.runAside(call.Code)
			m.state.random = random
			restore(func(v program.Variable) bool {
				isFresh := stop.Change == progress.Other || rewords && v.Kind == program.String && !v.IsWritten
				return v.Proc == call.Callee && (!v.IsParameter || !isFresh)
			})
		}
	}
}

// vacate empties the cells that a global has left.
func (m *Machine) vacate(v program.Variable) {
	for a := m.cellsOf(v); a.index < v.Cell+v.Count && !v.Kind.IsPointer(); a.index++ {
		m.put(a, value{})
	}
}

// runAside runs some instructions that only compute. A fault in them is no reason to refuse a save.
func (m *Machine) runAside(code program.Span) {
	returns := len(m.state.returns)
	for m.top.next = (position{index: code.From}); m.fault == nil; m.runGeneral() {
		if m.top.next.index >= code.To && len(m.state.returns) == returns {
			break
		}
	}
	m.state.returns, m.fault = m.state.returns[:returns], nil
}

// cellsOf returns the first cell of a variable of the running script.
func (m *Machine) cellsOf(v program.Variable) address { return addressIn(m.top.scope, v) }

func addressIn(locals scope, v program.Variable) address {
	if v.Global {
		locals = globalScope
	}
	return address{scope: locals, kind: v.Kind, index: v.Cell, extent: extent{first: v.Cell, count: v.Count}}
}

// savedCells returns where a variable lies in the saved state.
func (mv *Move) savedCells(source *progress.Source) address {
	return addressIn(mv.old.stack[mv.saved.Outer+source.Script].scope, source.Variable)
}

func (m *Machine) copySaved(mv *Move, source *progress.Source, v program.Variable) {
	from, to := mv.savedCells(source), m.cellsOf(v)
	saved := &mv.old.scopes[from.scope]
	if v.Kind.IsPointer() {
		bank := &m.banksOf(to).pointers[v.Kind.Value()]
		if grow(m, bank, to.index+1) {
			(*bank)[to.index] = cellOf(saved.pointers[v.Kind.Value()], from.index)
		}
		return
	}
	for range min(source.Count, v.Count) {
		cell := saved.valueAt(from)
		if source.IsLabel {
			if _, offset, found := mv.route.Label(mv.saved.Scripts[source.Script].Name, int32(cell.number)); found {
				cell.number = float64(offset)
			}
		}
		m.put(to, cell)
		from.index++
		to.index++
	}
}

// put writes a cell of the value's own kind, or a number in either kind.
func (m *Machine) put(a address, v value) {
	if held := m.valueAt(a); held.raw == v.raw && held.number == v.number || !m.reach(a, 1) {
		return
	}
	switch a.kind {
	case program.Int:
		m.intsAt(a)[0] = truncate(v.number)
	case program.Float:
		m.floatsAt(a)[0] = float32(v.number)
	default:
		cell := &m.stringsAt(a)[0]
		m.memory -= int64(len(v.raw) - len(cell.raw))
		*cell = v.text()
	}
}

// movePointers makes the scripts' own pointers follow the variables that they point to.
func (m *Machine) movePointers(mv *Move) {
	for n, frame := range mv.route.Frames[:max(len(m.state.stack)-mv.saved.Outer, 0)] {
		for _, v := range frame.Program.Outline.Variables {
			a := addressIn(calledScope(mv.saved.Outer+n), v)
			if bank := m.banksOf(a).pointers[v.Kind.Value()]; v.Kind.IsPointer() && int(a.index) < len(bank) {
				bank[a.index] = mv.moveAddress(bank[a.index])
			}
		}
	}
}

func (mv *Move) moveAddress(old address) address {
	for n, frame := range mv.route.Frames {
		for i, source := range frame.Sources {
			if source == nil {
				continue
			}
			from, to := mv.savedCells(source), addressIn(calledScope(mv.saved.Outer+n), frame.Program.Outline.Variables[i])
			if element := old.index - from.index; old.isBound() && old.scope == from.scope && old.kind == from.kind &&
				element >= 0 && element < min(from.count, to.count) {
				to.index += element
				return to
			}
		}
	}
	if old.scope == globalScope || old.scope == lookScope {
		return old
	}
	return address{}
}
