package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world"
)

func (in *Interpreter) channelHandlers() vm.Handlers {
	g, w := in.graphics, in.world
	return vm.Join(
		edit(in, func(o op.Fade) {
			g.Fade(o.Handle, components.Fade{Timing: o.Timing, To: o.Color.Or(in.core.StoredColor(o.Handle).ARGB)})
		}),
		edit(in, func(o op.ScaleTo) { g.ScaleTo(o.Handle, components.ScaleTo{Timing: o.Timing, To: o.Scale}) }),
		edit(in, func(o op.RotateTo) { g.RotateTo(o.Handle, components.RotateTo{Timing: o.Timing, To: o.Rotation}) }),
		edit(in, func(o op.TranslateTo) {
			g.TranslateTo(o.Handle, components.TranslateTo{Timing: o.Timing, To: o.Offset})
		}),
		edit(in, func(o op.Cells) {
			const keepLast, showFirst = 1, 2
			g.PlayCells(o.Handle, components.Cells{
				Timing: o.Timing, Sheet: o.Sheet, KeepLast: o.Flags&keepLast != 0, ShowFirst: o.Flags&showFirst != 0,
			})
		}),
		edit(in, func(o op.Detach) { graphics.SetIf(w, o.Flags&1 != 0, w.Detached, o.Handle, components.Detached{}) }),
		vm.Do(func(m *vm.Machine, _ op.RestartChannels) {
			m.Charge(int64(w.Len()) / 4)
			g.RestartChannels()
		}),
	)
}

func (in *Interpreter) loopHandlers() vm.Handlers {
	g, w := in.graphics, in.world
	every := func(period int32) components.Loop { return components.Loop{Period: period} }
	return vm.Join(
		edit(in, func(o op.LoopCells) {
			g.LoopCells(o.Handle, components.LoopCells{Loop: every(o.MSPerCell), Sheet: o.Sheet})
		}),
		edit(in, func(o op.LoopColor) {
			to := o.Color.Or(in.core.StoredColor(o.Handle).ARGB)
			g.LoopColor(o.Handle, components.LoopColor{Loop: every(o.Period), To: to})
		}),
		edit(in, func(o op.LoopScale) {
			loop := components.LoopScale{Loop: every(o.Period), To: o.Scale}
			graphics.SetIf(w, o.Period > 0, w.LoopScale, o.Handle, loop)
		}),
		edit(in, func(o op.LoopRotate) {
			loop := components.LoopRotate{Loop: every(o.Period), Axis: world.Meant(o.Axis)}
			graphics.SetIf(w, o.Period > 0, w.LoopRotate, o.Handle, loop)
		}),
		edit(in, func(o op.LoopTranslate) {
			loop := components.LoopTranslate{Loop: every(o.Period), To: o.Offset}
			graphics.SetIf(w, o.Period > 0, w.LoopTranslate, o.Handle, loop)
		}),
		edit(in, func(o op.StopLoops) { g.StopLoops(o.Handle) }),
	)
}
