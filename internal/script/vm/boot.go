package vm

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Booting reports whether the scripts of [Config.Boot] have yet to end. The
// entry starts in the tick after they do.
func (m *Machine) Booting() bool {
	left := m.rootsLeft()
	return left > 1 || left == 1 && m.top != nil
}

// EndBootAt makes the boot end where it would call a script with one of these names.
func (m *Machine) EndBootAt(names ...string) { m.bootEnds = names }

// EndBoot abandons the boot scripts where they are.
func (m *Machine) EndBoot() {
	m.popAll()
	m.state.started = m.state.roots - 1
	m.state.sleep = sleep{}
	m.emptySchedule()
	m.Yield()
}

// endsBoot reports whether the running instruction is one that boot scripts
// stop short of: it waits for the player, leaves the game, or calls a script
// that was given to [Machine.EndBootAt].
func (m *Machine) endsBoot() bool {
	switch m.Code() {
	case opcode.Pause, opcode.Quit, opcode.Restart:
		return true
	case opcode.CallScript:
		called := m.load(m.Asset(0))
		return called != 0 && slices.Contains(m.bootEnds, m.nameOf(called))
	}
	return false
}

// Called returns the names of the scripts that the run has loaded for calls.
func (m *Machine) Called() (names []string) {
	for _, s := range m.scripts.byID[len(m.roots):] {
		names = append(names, s.program.Name)
	}
	return names
}

// Jump stands in for the instruction with one index, and leads to another or to the end.
type Jump struct{ At, To int }

// Then makes a run go on with another script, on the same globals, and with jumps in the place of
// some of its instructions. The run must have ended in exit, or be about to start its entry, which
// is then left out. No later state of such a run can be restored.
func (m *Machine) Then(p *program.Program, jumps []Jump) {
	if m.lastThen == nil || m.lastThen.program != p {
		m.lastThen = compile(p)
	}
	m.state.addScript(origin{}, p)
	m.scripts.addRoot(m.lastThen.with(jumps))
	m.state.started, m.state.ending = m.state.roots, ending{}
	m.steps = m.config.MaxSteps
	m.callScript(scriptID(len(m.state.scripts)))
}

func (s *script) with(jumps []Jump) *script {
	if jumps == nil {
		return s
	}
	other := *s
	other.quick, other.constants = slices.Clone(s.quick), slices.Clip(s.constants)
	for _, j := range jumps {
		other.quick[j.At] = quick{code: quickBranch, result: other.constant(int32(j.To))}
	}
	return &other
}
