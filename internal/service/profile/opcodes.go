package profile

import (
	"fmt"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// lookupSteps is what a look-up in the profile counts toward the step limit.
const lookupSteps = 16

// Handlers returns the opcodes of the profile.
func (p *Profile) Handlers() vm.Handlers {
	return vm.Join(
		vm.On(p.storeInteger), vm.On(p.storeText), vm.On(p.loadInteger), vm.On(p.loadText),
		vm.Do(p.wasOpened),
	)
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
