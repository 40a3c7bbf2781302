package dialogue

import (
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// style is the look of all later text.
type style struct {
	pen                     text.Pen
	size, rubySize          int
	bold, cells, useMargins bool
	spacing                 int
	glyphDelay              int32
}

func defaultStyle(glyphDelay int32) style {
	return style{pen: text.Pen{Color: 0xffffff}, size: 24, rubySize: 8, spacing: 6, glyphDelay: glyphDelay}
}

func (st *style) pitch() int { return st.size + st.spacing }

// face returns the face of the running script's text.
func (st *style) face(m *vm.Machine) text.Face {
	return text.Face{Size: st.size, Bold: st.bold, Cells: st.cells || !m.Program().Scene}
}

// penFor returns the pen of the running script's revision of AGE.
func (st *style) penFor(m *vm.Machine) text.Pen {
	pen := st.pen
	pen.Dim = isLater(m)
	return pen
}

func (s *Service) styleHandlers() vm.Handlers {
	st := &s.style
	return vm.Handlers{
		opcode.SetFontFace:        vm.Always(func(*vm.Machine) {}),
		opcode.SetFontSize:        vm.Always(func(m *vm.Machine) { st.size = within(m.Int(0), 1, text.MaxSize) }),
		opcode.SetRubySize:        vm.Always(func(m *vm.Machine) { st.rubySize = within(m.Int(0), 1, text.MaxSize) }),
		opcode.SetBold:            setsFlag(&st.bold),
		opcode.SetTextColor:       vm.Always(func(m *vm.Machine) { st.pen.Color = text.RGB(m.Int(0)) }),
		opcode.SetTextEffectColor: vm.Always(func(m *vm.Machine) { st.pen.EffectColor = text.RGB(m.Int(0)) }),
		opcode.SetTextEffect:      vm.Always(func(m *vm.Machine) { st.pen.Effect = text.Effect(m.Int(0)) }),
		opcode.SetTextEffectOffset: vm.Always(func(m *vm.Machine) {
			st.pen.Offset = image.Pt(within(m.Int(0), -text.MaxOffset, text.MaxOffset), within(m.Int(1), -text.MaxOffset, text.MaxOffset))
		}),
		opcode.SetLineSpacing:     vm.Always(func(m *vm.Machine) { st.spacing = int(m.Int(0)) }),
		opcode.SetGlyphDelay:      vm.Always(func(m *vm.Machine) { st.glyphDelay, s.settings.GlyphDelay = m.Int(0), m.Int(0) }),
		opcode.OverrideGlyphDelay: vm.Always(func(m *vm.Machine) { st.glyphDelay = m.Int(0) }),
		opcode.GetGlyphDelay:      vm.Always(func(m *vm.Machine) { m.SetInt(0, st.glyphDelay) }),
		opcode.SetRubyFace:        vm.Always(func(*vm.Machine) {}),
		opcode.SetAspectMode:      setsFlag(&st.cells),
		opcode.UseGlyphMargins:    vm.Always(func(m *vm.Machine) { st.useMargins = m.Int(0)&1 != 0 }),
		opcode.SetGlyphMargins: vm.Always(func(m *vm.Machine) {
			s.margins = margins{int(m.Int(0)), int(m.Int(1)), int(m.Int(2)), int(m.Int(3))}
		}),
	}
}

type margins struct{ left, right, top, bottom int }

func isLater(m *vm.Machine) bool {
	return !m.Program().Scene && m.Program().Signature.Revision() >= 4433
}

func (st *style) rubyFace(m *vm.Machine) text.Face {
	return text.Face{Size: st.rubySize, Cells: st.face(m).Cells}
}

func within(n int32, least, most int) int { return min(max(int(n), least), most) }
