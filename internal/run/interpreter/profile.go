package interpreter

import (
	"fmt"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// profileSteps is what a look-up in the profile counts toward the step limit.
const profileSteps = 16

func (in *Interpreter) profileHandlers() vm.Handlers {
	return vm.Join(
		vm.On(in.storeProfileInteger), vm.On(in.storeProfileText),
		vm.On(in.loadProfileInteger), vm.On(in.loadProfileText), vm.Do(in.wasOpened),
		vm.Do(func(_ *vm.Machine, o op.LoadKeptInt) {
			if value, has := in.files.profile.KeptInteger(o.Name); has {
				o.Variable.SetInt(value)
			}
		}),
		vm.Do(func(_ *vm.Machine, o op.LoadKeptText) {
			if value, has := in.files.profile.KeptText(o.Name); has {
				o.Variable.SetText(value)
			}
		}),
		vm.On(func(m *vm.Machine, o op.StoreKeptInt) error {
			m.Charge(profileSteps)
			return in.files.profile.KeepInteger(o.Name, o.Value)
		}),
		vm.On(func(m *vm.Machine, o op.StoreKeptText) error {
			m.Charge(profileSteps)
			return in.files.profile.KeepText(o.Name, o.Value)
		}),
	)
}

// profileCell returns the number of the global variable that an operand must be.
func profileCell(m *vm.Machine, variable vm.Operand) (int32, error) {
	m.Charge(profileSteps)
	cell, isGlobal := variable.GlobalIndex()
	if !isGlobal {
		const why = "since the profile goes by cell number"
		return 0, fmt.Errorf("%s got a local variable: expected a global, %s", m.Code(), why)
	}
	return cell, m.Err()
}

func (in *Interpreter) storeProfileInteger(m *vm.Machine, o op.StoreProfileInt) error {
	cell, err := profileCell(m, o.Variable)
	if err != nil {
		return err
	}
	return in.files.profile.SetInteger(cell, o.Variable.Int())
}

func (in *Interpreter) storeProfileText(m *vm.Machine, o op.StoreProfileString) error {
	cell, err := profileCell(m, o.Variable)
	if err != nil {
		return err
	}
	return in.files.profile.SetText(cell, o.Variable.Text())
}

func (in *Interpreter) loadProfileInteger(m *vm.Machine, o op.LoadProfileInt) error {
	cell, err := profileCell(m, o.Variable)
	if err == nil {
		o.Variable.SetInt(in.files.profile.Integer(cell))
	}
	return err
}

func (in *Interpreter) loadProfileText(m *vm.Machine, o op.LoadProfileString) error {
	cell, err := profileCell(m, o.Variable)
	if err == nil {
		o.Variable.SetText(in.files.profile.Text(cell))
	}
	return err
}

func (in *Interpreter) wasOpened(m *vm.Machine, o op.WasOpened) {
	m.Charge(profileSteps)
	o.Result.SetBool(in.files.profile.WasOpened(o.Resource))
}
