package dialogue

import (
	"image"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
)

// NumberFlags say how a number is written.
type NumberFlags int32

// The flags. Without any, full-width digits stand at the right of their cells.
const (
	PadZeros NumberFlags = 1 << iota
	Centered
	LeftAligned
	PlusOnPositive
	PlusOnZero
	MinusOnZero
	HalfWidth NumberFlags = 1 << 16
)

// Number is a value to be written in a row of cells.
type Number struct {
	Value int32
	Cells int
	Flags NumberFlags
}

// DrawString paints one line on the surface in a valid slot, at once.
func (s *Service) DrawString(by service.Caller, slot components.Slot, at image.Point, str string) error {
	return s.label(by, slot, at, str, s.state.style.face(by))
}

// DrawNumber is DrawString for a number.
func (s *Service) DrawNumber(by service.Caller, slot components.Slot, at image.Point, n Number) error {
	n.Cells = within(n.Cells, 0, maxGlyphs)
	digits := n.spell()
	spare := n.Cells - len(digits)
	narrow := n.Flags&HalfWidth != 0
	if !narrow {
		digits = width.Widen.String(digits)
	}
	// Digits keep to their cells in any script, so that columns line up.
	face := s.state.style.face(by)
	face.Cells = true
	switch indent := spare * face.CellWidth(narrow); {
	case n.Flags&Centered != 0:
		at.X += indent / 2
	case n.Flags&LeftAligned == 0:
		at.X += indent
	}
	return s.label(by, slot, at, digits, face)
}

func (s *Service) label(by service.Caller, slot components.Slot, at image.Point, str string, face text.Face) error {
	if s.omitsText() {
		return nil
	}
	return s.paint(by, slot, s.state.style.Pen, s.placeLine(by, at, str, face))
}

// spell returns the number and its sign in ASCII, cut to its cells.
func (n Number) spell() string {
	var sign string
	switch {
	case n.Cells == 0:
		return ""
	case n.Value > 0 && n.Flags&PlusOnPositive != 0, n.Value == 0 && n.Flags&PlusOnZero != 0:
		sign = "+"
	case n.Value < 0, n.Value == 0 && n.Flags&MinusOnZero != 0:
		sign = "-"
	}
	digits := strings.TrimPrefix(strconv.Itoa(int(n.Value)), "-")
	room := n.Cells - len(sign)
	if n.Flags&PadZeros != 0 {
		digits = strings.Repeat("0", max(room-len(digits), 0)) + digits
	}
	return sign + digits[max(len(digits)-room, 0):]
}
