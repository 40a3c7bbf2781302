package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
)

func (in *Interpreter) layoutHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.DefineLayout) error {
			return d.Define(callerOf(m), dialogue.Layout(o.Layout), o.Size, o.Origin)
		}),
		vm.Do(func(_ *vm.Machine, o op.SelectLayout) { d.Select(dialogue.Layout(o.Layout)) }),
		vm.Do(func(_ *vm.Machine, o op.SetLayoutOrigin) { d.SetOrigin(dialogue.Layout(o.Layout), o.Origin) }),
		vm.Do(func(_ *vm.Machine, o op.SetCursor) { d.SetCursor(dialogue.Layout(o.Layout), o.At) }),
		vm.Do(func(_ *vm.Machine, o op.SetResetCursor) { d.SetStart(dialogue.Layout(o.Layout), o.Start) }),
		vm.Do(func(_ *vm.Machine, o op.SetLayoutBounds) { d.SetBounds(dialogue.Layout(o.Layout), o.Bound) }),
		vm.Do(func(_ *vm.Machine, o op.SetLayoutHandles) { d.SetHandles(dialogue.Layout(o.Layout), o.Handles) }),
		vm.Do(func(_ *vm.Machine, o op.SetAlignment) {
			d.SetAlignment(dialogue.Layout(o.Layout), dialogue.Alignment{Mode: dialogue.AlignMode(o.Mode), X: int(o.X)})
		}),
	)
}

func (in *Interpreter) lineImageHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.SetLineImages) {
			d.SetLineImages(dialogue.Layout(o.Layout), o.At, components.Surface{Slot: o.Slot, Source: o.Source})
		}),
		vm.Do(func(_ *vm.Machine, o op.SetLineImageHandles) {
			d.SetLineImageHandles(dialogue.Layout(o.Layout), o.Handles)
		}),
		vm.Do(func(_ *vm.Machine, o op.SetLineImageFade) {
			n := dialogue.Layout(o.Layout)
			d.SetLineImageFade(n, components.Fade{Timing: o.Timing, To: o.Color.Or(d.LineImageColor(n))})
		}),
		vm.Do(func(_ *vm.Machine, o op.SetLineImageColor) {
			n := dialogue.Layout(o.Layout)
			d.SetLineImageColor(n, components.Color{ARGB: o.Color.Or(d.LineImageColor(n)), Mode: o.Mode})
		}),
	)
}

func (in *Interpreter) indicatorHandlers() vm.Handlers {
	d := in.Dialogue
	describe := func(_ *vm.Machine, o op.DescribeIndicatorGrid) {
		d.SetIndicator(dialogue.Layout(o.Layout), dialogue.Indicator{
			At:   o.At,
			Cell: components.Surface{Slot: o.Slot, Source: o.Source},
			Loop: components.LoopCells{
				Loop:  components.Loop{Period: o.MS},
				Sheet: components.Sheet{Count: o.Cells, Columns: o.Columns},
			},
		})
	}
	return vm.Join(
		vm.Do(describe),
		vm.Do(func(m *vm.Machine, o op.DescribeIndicator) {
			describe(m, op.DescribeIndicatorGrid{
				Layout: o.Layout, At: o.At, Slot: o.Slot, Source: o.Source,
				Columns: o.Cells, Cells: o.Cells, MS: o.MS,
			})
		}),
		vm.Do(func(_ *vm.Machine, o op.SetIndicatorHandle) {
			d.SetIndicatorHandle(dialogue.Layout(o.Layout), o.Handle)
		}),
		vm.Do(func(_ *vm.Machine, o op.SetIndicatorFollows) { d.SetIndicatorFollows(o.On) }),
		vm.On(func(m *vm.Machine, o op.ShowIndicator) error { return d.ShowIndicator(callerOf(m), o.On) }),
	)
}
