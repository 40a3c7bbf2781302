package vm

var controlHandlers = Join(
	Do(func(m *Machine, o opJump) { m.Jump(o.Target) }),
	Do(branch),
	Do(func(m *Machine, o opCall) { m.Call(o.Target) }),
	Do(ret),
	Do(func(m *Machine, _ opBeginSwitch) { m.forgetCases() }),
	Do(addCase),
	Do(switchCase),
)

func branch(m *Machine, o opBranch) {
	if o.Condition {
		m.Jump(o.Then.Callback())
	} else {
		m.Jump(o.Else.Callback())
	}
}

func ret(m *Machine, _ opReturn) {
	s := m.state
	last := len(s.returns) - 1
	if last < m.top.firstReturn {
		m.leave()
		return
	}
	m.top.next = s.returns[last]
	s.returns = s.returns[:last]
}

// What a case of a switch costs, beside its key.
const (
	bytesPerCase = 64
	caseSteps    = 8
	newCaseSteps = 4 * caseSteps
)

func caseBytes(cases map[string]int32) (bytes int64) {
	for key := range cases {
		bytes += bytesPerCase + int64(len(key))
	}
	return bytes
}

func (m *Machine) forgetCases() {
	s := m.state
	m.Charge(caseSteps)
	m.memory += caseBytes(s.cases)
	// Clearing costs by the size that a map once had.
	const small = 64
	if len(s.cases) > small {
		s.cases = nil
	}
	clear(s.cases)
}

func (m *Machine) findCase(key string) (offset int32, found bool) {
	m.Charge(caseSteps + int64(len(key)/bytesCopiedPerStep))
	offset, found = m.state.cases[key]
	return offset, found
}

func addCase(m *Machine, o opAddCase) {
	_, known := m.findCase(o.Key)
	if !known && (!m.pay(newCaseSteps) || !m.take(bytesPerCase+int64(len(o.Key)))) {
		return
	}
	if m.state.cases == nil {
		m.state.cases = map[string]int32{}
	}
	m.state.cases[o.Key] = o.Target
}

func switchCase(m *Machine, o opSwitch) {
	offset, found := m.findCase(o.Key)
	if !found {
		offset = o.Default.Int()
	}
	m.Jump(m.callbackAt(offset))
}
