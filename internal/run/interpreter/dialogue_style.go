package interpreter

import (
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
)

func (in *Interpreter) styleHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.Ignore(opcode.SetFontFace, opcode.SetRubyFace),
		restyles(d, func(st *dialogue.Style, o op.SetFontSize) { st.Size = int(o.Pixels) }),
		restyles(d, func(st *dialogue.Style, o op.SetRubySize) { st.RubySize = int(o.Pixels) }),
		restyles(d, func(st *dialogue.Style, o op.SetBold) { st.Bold = o.On }),
		restyles(d, func(st *dialogue.Style, o op.SetAspectMode) { st.Cells = o.Mode != 0 }),
		restyles(d, func(st *dialogue.Style, o op.SetLineSpacing) { st.LineSpacing = int(o.Pixels) }),
		restyles(d, func(st *dialogue.Style, o op.SetTextColor) { st.Pen.Color = text.RGB(o.RGB) }),
		restyles(d, func(st *dialogue.Style, o op.SetTextEffectColor) { st.Pen.EffectColor = text.RGB(o.RGB) }),
		restyles(d, func(st *dialogue.Style, o op.SetTextEffect) { st.Pen.Effect = text.Effect(o.Mode) }),
		restyles(d, func(st *dialogue.Style, o op.SetTextEffectOffset) {
			st.Pen.Offset = image.Pt(int(o.X), int(o.Y))
		}),
		restyles(d, func(st *dialogue.Style, o op.UseGlyphMargins) { st.UseMargins = o.Flags&1 != 0 }),
		vm.Do(func(_ *vm.Machine, o op.SetGlyphMargins) {
			d.SetMargins(dialogue.Margins{
				Left: int(o.Left), Right: int(o.Right), Top: int(o.Top), Bottom: int(o.Bottom),
			})
		}),
		vm.Do(func(_ *vm.Machine, o op.SetGlyphDelay) { d.SetGlyphDelay(o.MS) }),
		vm.Do(func(_ *vm.Machine, o op.OverrideGlyphDelay) { d.OverrideGlyphDelay(o.MS) }),
		vm.Do(func(_ *vm.Machine, o op.GetGlyphDelay) { o.MS.SetInt(d.GlyphDelay()) }),
	)
}

// restyles makes the handler of an opcode that changes a part of the style.
func restyles[O vm.Operands[O]](d *dialogue.Service, edit func(*dialogue.Style, O)) vm.Handlers {
	var style dialogue.Style // out here, or each call would allocate one
	return vm.Do(func(_ *vm.Machine, o O) {
		style = d.Style()
		edit(&style, o)
		d.SetStyle(style)
	})
}
