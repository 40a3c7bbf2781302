package dialogue

import (
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

func (s *Service) styleHandlers() vm.Handlers {
	return vm.Join(
		vm.Ignore(opcode.SetFontFace, opcode.SetRubyFace),
		restyles(s, func(st *Style, o op.SetFontSize) { st.Size = int(o.Pixels) }),
		restyles(s, func(st *Style, o op.SetRubySize) { st.RubySize = int(o.Pixels) }),
		restyles(s, func(st *Style, o op.SetBold) { st.Bold = o.On }),
		restyles(s, func(st *Style, o op.SetAspectMode) { st.Cells = o.Mode != 0 }),
		restyles(s, func(st *Style, o op.SetLineSpacing) { st.LineSpacing = int(o.Pixels) }),
		restyles(s, func(st *Style, o op.SetTextColor) { st.Pen.Color = text.RGB(o.RGB) }),
		restyles(s, func(st *Style, o op.SetTextEffectColor) { st.Pen.EffectColor = text.RGB(o.RGB) }),
		restyles(s, func(st *Style, o op.SetTextEffect) { st.Pen.Effect = text.Effect(o.Mode) }),
		restyles(s, func(st *Style, o op.SetTextEffectOffset) {
			st.Pen.Offset = image.Pt(int(o.X), int(o.Y))
		}),
		restyles(s, func(st *Style, o op.UseGlyphMargins) { st.UseMargins = o.Flags&1 != 0 }),
		vm.Do(func(_ *vm.Machine, o op.SetGlyphMargins) {
			s.SetMargins(Margins{int(o.Left), int(o.Right), int(o.Top), int(o.Bottom)})
		}),
		vm.Do(func(_ *vm.Machine, o op.SetGlyphDelay) { s.SetGlyphDelay(o.MS) }),
		vm.Do(func(_ *vm.Machine, o op.OverrideGlyphDelay) { s.OverrideGlyphDelay(o.MS) }),
		vm.Do(func(_ *vm.Machine, o op.GetGlyphDelay) { o.MS.SetInt(s.GlyphDelay()) }),
	)
}

// restyles makes the handler of an opcode that changes a part of the style.
func restyles[O vm.Operands[O]](s *Service, edit func(*Style, O)) vm.Handlers {
	return vm.Do(func(_ *vm.Machine, o O) {
		edit(&s.state.style, o)
		s.SetStyle(s.state.style)
	})
}
