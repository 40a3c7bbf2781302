package graphics

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

const digitStyles = 10

// digitStyle is a row of ten cells in a surface.
type digitStyle struct {
	defined          bool
	zero             components.Surface
	cellPitch, pitch int64 // between cells, and between drawn digits
}

// The flags of DrawDigits.
const (
	padWithZeros = 1 << iota
	centred
	alignedLeft
)

func (s *Service) digitHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.DefineDigits:       func(m *vm.Machine) error { return s.defineDigits(m, 0, 0) },
		opcode.DefineSpacedDigits: func(m *vm.Machine) error { return s.defineDigits(m, m.Int(6), m.Int(7)) },
		opcode.DrawDigits:         s.drawDigits,
	}
}

func (s *Service) defineDigits(m *vm.Machine, cellGap, gap int32) error {
	n, cell := m.Int(0), components.Rect{X: m.Int(2), Y: m.Int(3), W: m.Int(4), H: m.Int(5)}
	from, err := slot(m, 1)
	switch {
	case err != nil:
	case n < 0 || n >= digitStyles:
		m.Warnf("digit styles go from 0 to %d; %d is not defined", digitStyles-1, n)
	default:
		s.digits[n] = digitStyle{true, components.Surface{Slot: from, Source: cell}, int64(cell.W) + int64(cellGap), int64(cell.W) + int64(gap)}
	}
	return err
}

func (s *Service) drawDigits(m *vm.Machine) error {
	first, n, value, at, capacity, flags := handle(m, 0), m.Int(1), int64(m.Int(2)), point(m, 3), int64(m.Int(5)), m.Int(6)
	if n < 0 || n >= digitStyles || !s.digits[n].defined {
		m.Warnf("the digit style %d is not defined, so nothing is drawn", n)
		return nil
	}
	s.erase(m, components.Range{First: first, Count: int32(capacity)})
	style, length := &s.digits[n], int64(1)
	for rest := value / 10; rest != 0; rest /= 10 {
		length++
	}
	units := int64(at.X) + style.pitch*(capacity-1)
	switch {
	case flags&centred != 0:
		units -= style.pitch * (capacity - length) / 2
	case flags&alignedLeft != 0:
		units = int64(at.X) + style.pitch*(length-1)
	case flags&padWithZeros != 0:
		length = capacity
	}
	for place := range min(length, capacity, math.MaxInt32+1-int64(first)) {
		digit := style.zero
		digit.Source.X = stage.Saturate(int64(digit.Source.X) + value%10*style.cellPitch)
		value /= 10
		m.Charge(objectSteps)
		if err := s.bind(m, first+components.Handle(place), digit, float32(units-place*style.pitch), float32(at.Y)); err != nil || m.Err() != nil {
			return err
		}
	}
	return nil
}
