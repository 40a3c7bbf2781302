package graphics

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

const digitStyles = 10

// digitStyle is a row of ten cells in a surface.
type digitStyle struct {
	defined   bool               `stored:"defined"`
	zero      components.Surface `stored:"zero"`
	cellPitch int64              `stored:"cellPitch"` // between cells
	pitch     int64              `stored:"pitch"`     // between drawn digits
}

// The flags of DrawDigits.
const (
	padWithZeros = 1 << iota
	centred
	alignedLeft
)

func (s *Service) digitHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.DefineDigits) {
			s.defineDigits(m, op.DefineSpacedDigits{Style: o.Style, Slot: o.Slot, Cell: o.Cell})
		}),
		vm.Do(s.defineDigits),
		vm.On(s.drawDigits),
	)
}

func (s *Service) defineDigits(m *vm.Machine, o op.DefineSpacedDigits) {
	if o.Style < 0 || o.Style >= digitStyles {
		m.Warnf("digit styles go from 0 to %d; %d is not defined", digitStyles-1, o.Style)
		return
	}
	s.state.digits[o.Style] = digitStyle{
		defined:   true,
		zero:      components.Surface{Slot: o.Slot, Source: o.Cell},
		cellPitch: int64(o.Cell.W) + int64(o.SourceGap),
		pitch:     int64(o.Cell.W) + int64(o.Gap),
	}
}

func (s *Service) drawDigits(m *vm.Machine, o op.DrawDigits) error {
	if o.Style < 0 || o.Style >= digitStyles || !s.state.digits[o.Style].defined {
		m.Warnf("the digit style %d is not defined, so nothing is drawn", o.Style)
		return nil
	}
	s.erase(m, components.Range{First: o.First, Count: o.Capacity})
	style := &s.state.digits[o.Style]
	unitsX, count := style.layOut(o)
	value := int64(o.Value)
	for place := range min(count, math.MaxInt32+1-int64(o.First)) {
		digit := style.zero
		digit.Source.X = stage.Saturate(int64(digit.Source.X) + value%10*style.cellPitch)
		value /= 10
		m.Charge(objectSteps)
		x := float32(unitsX - place*style.pitch)
		err := s.bind(m, o.First+components.Handle(place), digit, x, float32(o.At.Y))
		if err != nil || m.Err() != nil {
			return err
		}
	}
	return nil
}

// layOut returns where a number's last digit goes, and how many digits are drawn.
func (style *digitStyle) layOut(o op.DrawDigits) (unitsX, count int64) {
	capacity, length := int64(o.Capacity), int64(1)
	for rest := o.Value / 10; rest != 0; rest /= 10 {
		length++
	}
	unitsX = int64(o.At.X) + style.pitch*(capacity-1)
	switch {
	case o.Flags&centred != 0:
		unitsX -= style.pitch * (capacity - length) / 2
	case o.Flags&alignedLeft != 0:
		unitsX = int64(o.At.X) + style.pitch*(length-1)
	case o.Flags&padWithZeros != 0:
		length = capacity
	}
	return unitsX, min(length, capacity)
}
