package vm

import "example.com/maid/internal/script/program"

// These serve the handlers that do not take a struct of operands yet.

// SetInt writes an integer to operand i.
func (m *Machine) SetInt(i int, v int32) { m.Operand(i).SetInt(v) }

// SetFloat writes a float to operand i.
func (m *Machine) SetFloat(i int, v float32) { m.Operand(i).SetFloat(v) }

// SetText writes UTF-8 text to operand i.
func (m *Machine) SetText(i int, s string) { m.Operand(i).SetText(s) }

// IsFloat reports whether operand i is a float.
func (m *Machine) IsFloat(i int) bool { return m.Operand(i).kind() == program.Float }

// GlobalIndex returns the index of the global cell that operand i is or points to.
func (m *Machine) GlobalIndex(i int) (int32, bool) { return m.Operand(i).GlobalIndex() }

// Always adapts an opcode that has no error of its own.
func Always(run func(*Machine)) Handler {
	return func(m *Machine) error {
		run(m)
		return nil
	}
}
