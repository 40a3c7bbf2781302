package vm

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

var controlOperations = operations{
	opcode.Jump:        func(m *Machine) { m.Jump(m.Callback(0)) },
	opcode.Branch:      func(m *Machine) { m.Jump(m.Callback(2 - int(truth(m.Int(0) != 0)))) },
	opcode.Call:        func(m *Machine) { m.Call(m.Callback(0)) },
	opcode.Return:      (*Machine).ret,
	opcode.BeginSwitch: (*Machine).forgetCases,
	opcode.AddCase:     (*Machine).addCase,
	opcode.Switch:      (*Machine).switchCase,
}

// position is where a script goes on.
type position struct {
	index int32
	again bool // that instruction has started before
}

// caller returns the index of the instruction that left this return position.
func (p position) caller() int {
	if p.again {
		return int(p.index)
	}
	return max(int(p.index)-1, 0)
}

// Callback is a place in a script's code. The zero value is none, and jumping
// to it or calling it does nothing.
type Callback struct {
	script int32 // from 1, in order of loading
	offset int32
	again  bool
}

// IsSet reports whether c is a place.
func (c Callback) IsSet() bool { return c.script != 0 }

// Registered are the callbacks that each running script keeps for itself.
type Registered struct {
	Actions    [32]Callback
	Hide, Show Callback

	// Stepped has a row of callbacks for each action, or none before the first is set.
	Stepped             []Callback
	Step, SteppedAction int32 // where the last of them was called
}

// Registered returns the running script's own callbacks, for the host to read
// and set. They start as none.
func (m *Machine) Registered() *Registered { return &m.top.registered }

// Callback reads operand i as a place in the running script; -1 is none.
func (m *Machine) Callback(i int) Callback { return m.callbackAt(m.Int(i)) }

func (m *Machine) callbackAt(offset int32) Callback {
	if offset == program.NoTarget {
		return Callback{}
	}
	return Callback{script: m.current.id, offset: offset}
}

// Here returns the running instruction's place. After a jump to it, [Machine.Resumed] is true.
func (m *Machine) Here() Callback {
	return Callback{script: m.current.id, offset: m.Program().Instructions[m.at].Offset, again: true}
}

// Next returns the place after the running instruction.
func (m *Machine) Next() Callback {
	return m.callbackAt(m.Here().offset + 1 + 2*int32(len(m.operands)))
}

// Owns reports whether c is in the running script. Going to a place in another is an error.
func (m *Machine) Owns(c Callback) bool { return c.script == m.current.id }

// Jump makes the script go on at c.
func (m *Machine) Jump(c Callback) {
	if to, ok := m.resolve(c); ok {
		m.top.next = to
	}
}

// Call runs c as a subroutine once the handler returns. Its ret leads to the
// next instruction. Of several calls by one handler, the last runs first.
func (m *Machine) Call(c Callback) {
	switch to, ok := m.resolve(c); {
	case !ok:
	case len(m.top.returns) == MaxCalls:
		m.failf("subroutine calls are nested past the limit of %d; is this endless recursion?", MaxCalls)
	default:
		m.top.returns, m.top.next = append(m.top.returns, m.top.next), to
	}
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

func (m *Machine) again() { m.top.next = position{index: m.at, again: true} }

// Resumed reports whether the running instruction is running again, after
// Repeat, CallAndRepeat or a jump to Here.
func (m *Machine) Resumed() bool { return m.resumed }

func (m *Machine) resolve(c Callback) (position, bool) {
	if !c.IsSet() || m.fault != nil {
		return position{}, false
	}
	if !m.Owns(c) {
		m.failf("a callback of %s is due while another script runs", m.scripts[c.script-1].program.Name)
		return position{}, false
	}
	index, ok := m.current.indexAt(c.offset)
	if !ok {
		m.failf("no instruction starts at the target offset %#x", uint32(c.offset))
	}
	return position{index: index, again: c.again}, ok
}

// indexAt is Program.IndexAt with a memory of recent targets, since calls repeat.
func (s *script) indexAt(offset int32) (int32, bool) {
	recent := &s.targets[uint8(offset)]
	if recent.offset != offset {
		index, ok := s.program.IndexAt(offset)
		if !ok {
			return 0, false
		}
		recent.offset, recent.index = offset, int32(index)
	}
	return recent.index, true
}

func (m *Machine) ret() {
	f := m.top
	if last := len(f.returns) - 1; last >= 0 {
		f.next, f.returns = f.returns[last], f.returns[:last]
	} else {
		m.leave()
	}
}

// cases is the one table of a switch.
type cases struct {
	offsets map[string]int32
	bytes   int64
}

const (
	caseBytes = 64 // beside its key
	caseSteps = 8
)

func (m *Machine) forgetCases() {
	// Clearing costs by the size that a map once had.
	const small = 1024
	if len(m.cases.offsets) > small {
		m.cases.offsets = nil
	}
	m.Charge(caseSteps)
	clear(m.cases.offsets)
	m.memory, m.cases.bytes = m.memory+m.cases.bytes, 0
}

func (m *Machine) caseKey() string {
	key := m.Raw(0)
	m.Charge(caseSteps + int64(len(key)/bytesCopiedPerStep))
	return key
}

func (m *Machine) addCase() {
	key := m.caseKey()
	if _, known := m.cases.offsets[key]; !known {
		size := caseBytes + int64(len(key))
		if m.Charge(4 * caseSteps); !m.take(size) {
			return
		}
		m.cases.bytes += size
	}
	if m.cases.offsets == nil {
		m.cases.offsets = map[string]int32{}
	}
	m.cases.offsets[key] = m.Int(1)
}

func (m *Machine) switchCase() {
	offset, ok := m.cases.offsets[m.caseKey()]
	if !ok {
		offset = m.Int(1)
	}
	m.Jump(m.callbackAt(offset))
}
