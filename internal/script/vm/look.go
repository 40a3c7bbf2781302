package vm

import (
	"errors"

	"example.com/maid/internal/script/program"
)

// The variables of a story's look have a scope of their own, which a script reaches by pointers.

var lookHandlers = Do(func(m *Machine, o opBindLook) { m.point(o.Pointer, m.lookCell(o.Name)) })

// LookInt returns a number of [program.Look].
func (m *Machine) LookInt(name string) int32 { return int32(m.valueAt(m.lookCell(name)).number) }

// LookText returns a string of [program.Look].
func (m *Machine) LookText(name string) string { return m.inUTF8(m.valueAt(m.lookCell(name)).text()) }

func (m *Machine) lookCell(name string) address {
	if _, has := m.state.look[name]; !has {
		m.completeLook()
	}
	v, _ := program.LookNamed(name)
	cell := m.state.look[name]
	return address{scope: lookScope, kind: v.Kind, index: cell, extent: extent{first: cell, count: 1}}
}

// completeLook adds the variables that the state lacks, with their first values.
func (m *Machine) completeLook() {
	s, b := m.state, &m.state.scopes[lookScope]
	if s.look == nil {
		s.look = map[string]int32{}
	}
	m.memory += bytesIn(b.ints) + bytesIn(b.strings)
	for _, v := range program.Look {
		switch _, has := s.look[v.Name]; {
		case has:
		case v.Kind == program.String:
			s.look[v.Name], b.strings = int32(len(b.strings)), append(b.strings, text{})
		default:
			s.look[v.Name], b.ints = int32(len(b.ints)), append(b.ints, v.First)
		}
	}
	m.memory -= bytesIn(b.ints) + bytesIn(b.strings)
}

func (s *State) checkLook() error {
	for _, cell := range s.look {
		if cell < 0 || cell >= program.MaxCells {
			return errors.New("a variable of the look is outside its bank")
		}
	}
	return nil
}
