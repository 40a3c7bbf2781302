package dialogue

import (
	"fmt"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/world"
)

func (s *Service) deviceHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.SetActionCount:    s.setActionCount,
		opcode.MapKey:            vm.Always(s.mapKey),
		opcode.MapMouseButton:    s.mapsButton(components.ButtonLeft),
		opcode.MapJoystickButton: s.mapsButton(components.ButtonJoystick),
		opcode.GetMouseButtons:   vm.Always(s.getMouseButtons),
		opcode.GetPointer: vm.Always(func(m *vm.Machine) {
			m.SetInt(0, int32(s.input.Pointer.X))
			m.SetInt(1, int32(s.input.Pointer.Y))
		}),
		opcode.MovePointer:       vm.Always(func(m *vm.Machine) { s.input.Pointer = point(m, 0) }),
		opcode.TakeWheel:         vm.Always(func(m *vm.Machine) { m.SetInt(0, s.input.TakeWheel()) }),
		opcode.SetPointerImage:   s.setPointerImage,
		opcode.ClearPointerImage: vm.Always(func(*vm.Machine) { *world.Resource[Pointer](s.world) = Pointer{} }),
	}
}

func (s *Service) setActionCount(m *vm.Machine) error {
	count := input.Action(m.Int(0))
	if !count.Valid() {
		return fmt.Errorf("expected from 0 to %d actions, found %d", input.ActionLimit-1, count)
	}
	s.actions = count
	return nil
}

func (s *Service) mapKey(m *vm.Machine) {
	if code := m.Int(1); code < 0 || code > math.MaxUint8 {
		m.Warnf("scan codes go from 0 to 0xff; %d is ignored", code)
	} else if action, ok := actionOperand(m, 0, 0); ok {
		s.input.MapKey(components.Key(code), action)
	}
}

// mapsButton maps the buttons of the device whose first one is given.
func (s *Service) mapsButton(first components.Button) vm.Handler {
	const buttons = 32
	return vm.Always(func(m *vm.Machine) {
		if n := m.Int(1); n < 0 || n >= buttons {
			m.Warnf("buttons go from 0 to %d; %d is ignored", buttons-1, n)
		} else if action, ok := actionOperand(m, 0, input.Advance); ok {
			s.input.MapButton(first+components.Button(n), action)
		}
	})
}

func (s *Service) getMouseButtons(m *vm.Machine) {
	var held int32
	for b := components.ButtonLeft; b <= components.ButtonRight; b++ {
		if s.input.PollButton(b, pollGrace) {
			held |= 1 << b
		}
	}
	m.SetInt(0, held)
}
