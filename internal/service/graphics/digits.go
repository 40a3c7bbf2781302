package graphics

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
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

// Digits is a number to be drawn with an object for each digit.
type Digits struct {
	Handles components.Range // the first is for the units
	Style   int32
	Value   int32
	At      image.Point
	Flags   DigitFlags
}

// DigitFlags say where digits stand in the room that their handles give. Without any, it is at the right.
type DigitFlags int32

// The flags.
const (
	PadZeros DigitFlags = 1 << iota
	Centered
	LeftAligned
)

// DefineDigits makes a style of the cell of 0 and the nine to its right. One gap lies between
// those cells, and the other between drawn digits.
func (s *Service) DefineDigits(by service.Caller, style int32, zero components.Surface, cellGap, gap int32) {
	if style < 0 || style >= digitStyles {
		by.Warnf("digit styles go from 0 to %d; %d is not defined", digitStyles-1, style)
		return
	}
	width := int64(zero.Source.W)
	s.state.digits[style] = digitStyle{
		defined: true, zero: zero, cellPitch: width + int64(cellGap), pitch: width + int64(gap),
	}
}

// DrawDigits replaces the objects of some handles by a number.
func (s *Service) DrawDigits(by service.Caller, d Digits) error {
	if d.Style < 0 || d.Style >= digitStyles || !s.state.digits[d.Style].defined {
		by.Warnf("the digit style %d is not defined, so nothing is drawn", d.Style)
		return nil
	}
	s.Erase(by, d.Handles)
	style := &s.state.digits[d.Style]
	unitsX, count := style.layOut(d)
	value := int64(d.Value)
	for place := range min(count, math.MaxInt32+1-int64(d.Handles.First)) {
		digit := style.zero
		digit.Source.X = stage.Saturate(int64(digit.Source.X) + value%10*style.cellPitch)
		value /= 10
		x := float32(unitsX - place*style.pitch)
		s.core.Origin = by.Origin
		s.world.Draw(d.Handles.First+components.Handle(place), world.Spanning(digit), x, float32(d.At.Y))
		if !by.Pay(ObjectSteps+EditSteps+s.EffortDue()) || s.world.Err() != nil {
			return s.world.Err()
		}
	}
	return nil
}

// layOut returns where a number's last digit goes, and how many digits are drawn.
func (style *digitStyle) layOut(d Digits) (unitsX, count int64) {
	capacity, length := int64(d.Handles.Count), int64(1)
	for rest := d.Value / 10; rest != 0; rest /= 10 {
		length++
	}
	unitsX = int64(d.At.X) + style.pitch*(capacity-1)
	switch {
	case d.Flags&Centered != 0:
		unitsX -= style.pitch * (capacity - length) / 2
	case d.Flags&LeftAligned != 0:
		unitsX = int64(d.At.X) + style.pitch*(length-1)
	case d.Flags&PadZeros != 0:
		length = capacity
	}
	return unitsX, min(length, capacity)
}
