package vm

import "example.com/maid/internal/script/program"

// LookView reads the look between ticks, when there are no steps to pay with and nothing may change.
type LookView struct{ m *Machine }

// LookView returns a view of the present values.
func (m *Machine) LookView() LookView { return LookView{m} }

// LookInt is [Machine.LookInt].
func (v LookView) LookInt(name string) int32 { return int32(v.value(name).number) }

// LookFile is [Machine.LookFile].
func (v LookView) LookFile(name string) Asset {
	return Asset{Name: v.value(name).raw, From: v.m.state.look[name].script}
}

func (v LookView) value(name string) value {
	if _, has := v.m.state.look[name]; has {
		return v.m.valueAt(v.m.lookCell(name))
	}
	variable, _ := program.LookNamed(name)
	return value{number: float64(variable.First)}
}
