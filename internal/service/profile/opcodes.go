package profile

import (
	"fmt"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// lookupSteps is what a look-up in the profile counts toward the step limit.
const lookupSteps = 16

// statusNoSave is what the opcodes for saved games answer.
const statusNoSave = 1

// Handlers returns the opcodes of the profile, and the stand-ins for saved
// games and name entry.
func (p *Profile) Handlers() vm.Handlers {
	return vm.Handlers{
		opcode.StoreProfileInt:    onCell(func(m *vm.Machine, cell int32) error { return p.setInteger(cell, m.Int(0)) }),
		opcode.StoreProfileString: onCell(func(m *vm.Machine, cell int32) error { return p.setString(cell, m.Text(0)) }),
		opcode.LoadProfileInt: onCell(func(m *vm.Machine, cell int32) error {
			m.SetInt(0, p.integers[cell])
			return nil
		}),
		opcode.LoadProfileString: onCell(func(m *vm.Machine, cell int32) error {
			m.SetText(0, p.strings[cell])
			return nil
		}),
		opcode.WasOpened: p.wasOpened,

		opcode.SaveGame:           refuseSave,
		opcode.LoadGame:           findNoSave,
		opcode.LoadGameData:       findNoSave,
		opcode.QuerySave:          findNoSave,
		opcode.DeleteSave:         findNoSave,
		opcode.CopySave:           findNoSave,
		opcode.WriteSaveThumbnail: findNoSave,
		opcode.LoadSaveThumbnail:  findNoSave,
		opcode.EditName:           keepName,
	}
}

// onCell makes a handler whose operand is a global variable.
func onCell(run func(m *vm.Machine, cell int32) error) vm.Handler {
	return func(m *vm.Machine) error {
		m.Charge(lookupSteps)
		cell, isGlobal := m.GlobalIndex(0)
		if !isGlobal {
			return fmt.Errorf("%s got a local variable: expected a global, since the profile goes by cell number", m.Code())
		}
		return run(m, cell)
	}
}

func (p *Profile) wasOpened(m *vm.Machine) error {
	m.Charge(lookupSteps)
	var opened int32
	if p.opened[key(m.Resource(1))] {
		opened = 1
	}
	m.SetInt(0, opened)
	return nil
}

func findNoSave(m *vm.Machine) error {
	m.SetInt(0, statusNoSave)
	return nil
}

func refuseSave(m *vm.Machine) error {
	m.WarnOnce("maid cannot save a game yet; nothing was saved")
	return findNoSave(m)
}

func keepName(m *vm.Machine) error {
	m.WarnOnce("maid has no dialog for entering a name yet; the name stays as it is")
	return nil
}
