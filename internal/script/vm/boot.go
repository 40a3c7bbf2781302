package vm

import (
	"slices"

	"example.com/maid/internal/script/opcode"
)

// Booting reports whether the scripts of [Config.Boot] have yet to end. The
// entry starts in the tick after they do.
func (m *Machine) Booting() bool {
	return len(m.roots) > 1 || len(m.roots) == 1 && m.top != nil
}

// EndBootAt makes the boot end where it would call a script with one of these names.
func (m *Machine) EndBootAt(names ...string) { m.bootEnds = names }

// EndBoot abandons the boot scripts where they are.
func (m *Machine) EndBoot() {
	m.roots = m.roots[len(m.roots)-1:]
	m.frames, m.top, m.until = m.frames[:0], nil, nil
	m.schedule.reset()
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
		called := m.load(m.Resource(0))
		return called != nil && slices.Contains(m.bootEnds, called.program.Name)
	}
	return false
}
