package dialogue

import (
	"image"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/surface"
)

// numberFlags say how a number is written.
type numberFlags int32

const (
	padZeros numberFlags = 1 << iota
	centered
	leftAligned
	plusOnPositive
	plusOnZero
	minusOnZero
	halfWidth numberFlags = 1 << 16
)

func (s *Service) labelHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.DrawString: func(m *vm.Machine) error { return s.label(m, point(m, 1), m.Text(3), s.style.face(m)) },
		opcode.DrawDialogueString: func(m *vm.Machine) error {
			if !components.Slot(m.Int(0)).Valid() {
				return nil
			}
			return s.label(m, point(m, 1), m.Text(3), s.style.face(m))
		},
		opcode.DrawNumber: s.drawNumber,
	}
}

// label paints one line on the surface that the first operand names.
func (s *Service) label(m *vm.Machine, at image.Point, str string, face text.Face) error {
	slot := components.Slot(m.Int(0))
	if err := surface.CheckSlot(slot); err != nil || s.config.Skim {
		return err
	}
	s.place(m, &text.Flow{Cursor: at, Margin: at.X, Bound: image.Pt(text.Unbounded, text.Unbounded)}, str, face)
	return s.paint(m, slot, face)
}

func (s *Service) drawNumber(m *vm.Machine) error {
	cells, flags := within(m.Int(4), 0, maxGlyphs), numberFlags(m.Int(5))
	digits := spellNumber(m.Int(3), cells, flags)
	spare := cells - len(digits)
	if flags&halfWidth == 0 {
		digits = width.Widen.String(digits)
	}
	// Digits keep to their cells in any script, so that columns line up.
	face := s.style.face(m)
	face.Cells = true
	at := point(m, 1)
	switch indent := spare * face.CellWidth(flags&halfWidth != 0); {
	case flags&centered != 0:
		at.X += indent / 2
	case flags&leftAligned == 0:
		at.X += indent
	}
	return s.label(m, at, digits, face)
}

// spellNumber returns a number and its sign in at most so many ASCII characters.
func spellNumber(value int32, cells int, flags numberFlags) string {
	var sign string
	switch {
	case cells == 0:
		return ""
	case value > 0 && flags&plusOnPositive != 0, value == 0 && flags&plusOnZero != 0:
		sign = "+"
	case value < 0, value == 0 && flags&minusOnZero != 0:
		sign = "-"
	}
	digits, room := strings.TrimPrefix(strconv.Itoa(int(value)), "-"), cells-len(sign)
	if flags&padZeros != 0 {
		digits = strings.Repeat("0", max(room-len(digits), 0)) + digits
	}
	return sign + digits[max(len(digits)-room, 0):]
}
