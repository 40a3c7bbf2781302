package vm

import "example.com/maid/internal/script/program"

// position is where a script goes on.
type position struct {
	index int32 `stored:"index"`
	again bool  `stored:"again"` // that instruction has started before
}

// caller returns the index of the instruction that left this return position.
func (p position) caller() int {
	if p.again {
		return int(p.index)
	}
	return max(int(p.index)-1, 0)
}

// Callback is a place in a script's code.
type Callback = program.Callback

// The sides of a script's tables of callbacks.
const (
	Actions       = 32
	CallbackSteps = 10
)

// Registered are the callbacks that each running script keeps for itself.
type Registered struct {
	Actions [Actions]Callback `stored:"actions"`
	Hide    Callback          `stored:"hide"`
	Show    Callback          `stored:"show"`

	// Stepped has a row of CallbackSteps for each action, or none before the first is set.
	Stepped []Callback `stored:"stepped"`
	// Where the last of them was called.
	Step          int32 `stored:"step"`
	SteppedAction int32 `stored:"steppedAction"`
}

func (r *Registered) valid() bool {
	return r.Step >= 0 && (len(r.Stepped) == 0 || len(r.Stepped) == Actions*CallbackSteps)
}

// Registered returns the running script's own callbacks, for a handler to read
// and set. They start as none.
func (m *Machine) Registered() *Registered { return &m.top.registered }

func (m *Machine) callbackAt(offset int32) Callback {
	if offset == program.NoTarget {
		return Callback{}
	}
	return Callback{Script: int32(m.state.running.script), Offset: offset}
}

// Here returns the running instruction's place. After a jump to it, [Machine.Resumed] is true.
func (m *Machine) Here() Callback {
	running := m.state.running
	return Callback{Script: int32(running.script), Offset: m.Program().Instructions[running.index].Offset, Again: true}
}

// Next returns the place after the running instruction.
func (m *Machine) Next() Callback {
	return m.callbackAt(m.Here().Offset + 1 + 2*int32(len(m.operands)))
}

// Owns reports whether c is in the running script. Going to a place in another is an error.
func (m *Machine) Owns(c Callback) bool { return scriptID(c.Script) == m.state.running.script }

// Jump makes the script go on at c.
func (m *Machine) Jump(c Callback) {
	if to, ok := m.resolve(c); ok {
		m.top.next = to
	}
}

// Call runs c as a subroutine once the handler returns. Its ret leads to the
// next instruction. Of several calls by one handler, the last runs first.
func (m *Machine) Call(c Callback) {
	to, ok := m.resolve(c)
	if !ok {
		return
	}
	if len(m.state.returns)-m.top.firstReturn >= MaxCalls {
		m.failf("subroutine calls are nested past the limit of %d; is this endless recursion?", MaxCalls)
		return
	}
	m.state.returns = append(m.state.returns, m.top.next)
	m.top.next = to
}

// CallAndRepeat is like [Machine.Call], but afterwards the running instruction
// runs again, in the same tick if the callback does not wait.
func (m *Machine) CallAndRepeat(c Callback) {
	m.again()
	m.Call(c)
}

// Repeat ends the tick and runs this instruction again in the next one.
func (m *Machine) Repeat() {
	m.again()
	m.Yield()
}

func (m *Machine) again() { m.top.next = position{index: m.state.running.index, again: true} }

// Resumed reports whether the running instruction is running again, after
// Repeat, CallAndRepeat or a jump to Here.
func (m *Machine) Resumed() bool { return m.resumed }

func (m *Machine) resolve(c Callback) (position, bool) {
	if !c.IsSet() || m.fault != nil {
		return position{}, false
	}
	if !m.Owns(c) {
		m.failf("a callback of %s is due while another script runs", m.nameOf(scriptID(c.Script)))
		return position{}, false
	}
	index, ok := m.current.indexAt(c.Offset)
	if !ok {
		m.failf("no instruction starts at the target offset %#x", uint32(c.Offset))
	}
	return position{index: index, again: c.Again}, ok
}

func (m *Machine) nameOf(id scriptID) string {
	if !m.state.hasScript(id) {
		return "an unknown script"
	}
	return m.scripts.get(id).program.Name
}
