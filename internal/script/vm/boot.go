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

// Then makes a run that has ended in exit go on with another script, on the same
// globals. No later state of such a run can be restored.
func (m *Machine) Then(p *program.Program) {
	m.state.addScript(origin{}, p)
	m.scripts.addRoot(compile(p))
	m.state.ending = ending{}
	m.steps = m.config.MaxSteps
	m.callScript(scriptID(len(m.state.scripts)))
}
