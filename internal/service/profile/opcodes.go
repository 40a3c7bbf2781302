package profile

import (
	"fmt"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// lookupSteps is what a look-up in the profile counts toward the step limit.
const lookupSteps = 16

// statusNoSave is what the opcodes for saved games answer.
const statusNoSave = 1

// Handlers returns the opcodes of the profile, and the stand-ins for saved games.
func (p *Profile) Handlers() vm.Handlers {
	return vm.Join(
		vm.On(p.storeInteger), vm.On(p.storeText), vm.On(p.loadInteger), vm.On(p.loadText),
		vm.Do(p.wasOpened),
		standIns(),
	)
}

func standIns() vm.Handlers {
	return vm.Handlers{
		opcode.SaveGame:           refuseSave,
		opcode.LoadGame:           findNoSave,
		opcode.LoadGameData:       findNoSave,
		opcode.QuerySave:          findNoSave,
		opcode.DeleteSave:         findNoSave,
		opcode.CopySave:           findNoSave,
		opcode.WriteSaveThumbnail: findNoSave,
		opcode.LoadSaveThumbnail:  findNoSave,
	}
}

// cellOf returns the number of the global variable that an operand must be.
func cellOf(m *vm.Machine, variable vm.Operand) (int32, error) {
	m.Charge(lookupSteps)
	cell, isGlobal := variable.GlobalIndex()
	if !isGlobal {
		const why = "since the profile goes by cell number"
		return 0, fmt.Errorf("%s got a local variable: expected a global, %s", m.Code(), why)
	}
	return cell, m.Err()
}

func (p *Profile) storeInteger(m *vm.Machine, o op.StoreProfileInt) error {
	cell, err := cellOf(m, o.Variable)
	if err != nil {
		return err
	}
	return p.SetInteger(cell, o.Variable.Int())
}

func (p *Profile) storeText(m *vm.Machine, o op.StoreProfileString) error {
	cell, err := cellOf(m, o.Variable)
	if err != nil {
		return err
	}
	return p.SetText(cell, o.Variable.Text())
}

func (p *Profile) loadInteger(m *vm.Machine, o op.LoadProfileInt) error {
	cell, err := cellOf(m, o.Variable)
	if err == nil {
		o.Variable.SetInt(p.Integer(cell))
	}
	return err
}

func (p *Profile) loadText(m *vm.Machine, o op.LoadProfileString) error {
	cell, err := cellOf(m, o.Variable)
	if err == nil {
		o.Variable.SetText(p.Text(cell))
	}
	return err
}

func (p *Profile) wasOpened(m *vm.Machine, o op.WasOpened) {
	m.Charge(lookupSteps)
	o.Result.SetBool(p.WasOpened(o.Resource))
}

func findNoSave(m *vm.Machine) error {
	m.SetInt(0, statusNoSave)
	return nil
}

func refuseSave(m *vm.Machine) error {
	m.WarnOnce("maid cannot save a game yet; nothing was saved")
	return findNoSave(m)
}
