package vm

import (
	"fmt"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/program"
)

// These are for Go code, between runs. They cost the script no steps, and a
// failure is not the script's.

// GlobalInt returns a global integer. One that does not exist is 0.
func (m *Machine) GlobalInt(cell int) int32 { return globalAt(m.globals.ints, cell) }

// GlobalFloat is GlobalInt for a float.
func (m *Machine) GlobalFloat(cell int) float32 { return globalAt(m.globals.floats, cell) }

// GlobalString is GlobalInt for a string, which it returns as UTF-8.
func (m *Machine) GlobalString(cell int) string {
	t := globalAt(m.globals.strings, cell)
	return string(charset.UTF8.AppendFrom(nil, m.charsetOf(t), t.raw))
}

// GlobalsIn returns cells of any kind with their values.
func (m *Machine) GlobalsIn(cells []program.Cell) (globals []program.Global) {
	for _, cell := range cells {
		g := program.Global{Cell: cell}
		switch index := int(cell.Index); cell.Kind {
		case program.Float:
			g.Float = m.GlobalFloat(index)
		case program.String:
			g.Text = m.GlobalString(index)
		default:
			g.Int = m.GlobalInt(index)
		}
		globals = append(globals, g)
	}
	return globals
}

func globalAt[T any](bank []T, cell int) (value T) {
	if cell >= 0 && cell < len(bank) {
		value = bank[cell]
	}
	return value
}

// SetGlobalInt sets a global integer.
func (m *Machine) SetGlobalInt(cell int, value int32) error {
	return setGlobal(m, &m.globals.ints, cell, value, 0)
}

// SetGlobalFloat sets a global float.
func (m *Machine) SetGlobalFloat(cell int, value float32) error {
	return setGlobal(m, &m.globals.floats, cell, value, 0)
}

// SetGlobalString sets a global string.
func (m *Machine) SetGlobalString(cell int, value string) error {
	if len(value) > program.MaxStringSize {
		return fmt.Errorf("a string of %d bytes is past the limit of %d", len(value), program.MaxStringSize)
	}
	longer := len(value) - len(globalAt(m.globals.strings, cell).raw)
	return setGlobal(m, &m.globals.strings, cell, text{raw: value, isUTF8: true}, int64(longer))
}

// Preset sets globals of any kind, in order.
func (m *Machine) Preset(globals []program.Global) (err error) {
	for _, g := range globals {
		switch cell := int(g.Index); g.Kind {
		case program.Float:
			err = m.SetGlobalFloat(cell, g.Float)
		case program.String:
			err = m.SetGlobalString(cell, g.Text)
		default:
			err = m.SetGlobalInt(cell, g.Int)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setGlobal stores a value that takes some bytes more than the old one.
func setGlobal[T any](m *Machine, bank *[]T, cell int, value T, bytes int64) error {
	if cell < 0 || cell >= program.MaxCells {
		return fmt.Errorf("global %d is outside the limit: cells go from 0 to %d", cell, program.MaxCells-1)
	}
	more := max(cell+1-len(*bank), 0)
	bytes += sizeOf[T](more)
	if bytes > 0 && bytes > m.memory {
		return fmt.Errorf("variables would take more than the limit of %d MiB", m.config.MaxMemory>>20)
	}
	m.memory -= bytes
	*bank = append(*bank, make([]T, more)...)
	(*bank)[cell] = value
	return nil
}
