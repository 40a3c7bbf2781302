package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

func (s *Service) loopHandlers() vm.Handlers {
	w := s.world
	every := func(period int32) components.Loop { return components.Loop{Period: period} }
	return vm.Join(
		edit(s, func(o op.LoopCells) {
			loop := components.LoopCells{Loop: every(o.MSPerCell), Sheet: o.Sheet}
			setIf(s, o.MSPerCell > 0, w.LoopCells, o.Handle, loop)
			s.shareSheet(o.Handle, o.Sheet)
		}),
		edit(s, func(o op.LoopColor) {
			to := o.Color.Or(s.giveColor(o.Handle).ARGB)
			setIf(s, o.Period > 0, w.LoopColor, o.Handle, components.LoopColor{Loop: every(o.Period), To: to})
		}),
		edit(s, func(o op.LoopScale) {
			setIf(s, o.Period > 0, w.LoopScale, o.Handle, components.LoopScale{Loop: every(o.Period), To: o.Scale})
		}),
		edit(s, func(o op.LoopRotate) {
			setIf(s, o.Period > 0, w.LoopRotate, o.Handle, components.LoopRotate{Loop: every(o.Period), Axis: o.Axis})
		}),
		edit(s, func(o op.LoopTranslate) {
			loop := components.LoopTranslate{Loop: every(o.Period), To: o.Offset}
			setIf(s, o.Period > 0, w.LoopTranslate, o.Handle, loop)
		}),
		edit(s, func(o op.StopLoops) {
			w.LoopCells.Remove(o.Handle)
			w.LoopColor.Remove(o.Handle)
			w.LoopScale.Remove(o.Handle)
			w.LoopRotate.Remove(o.Handle)
			w.LoopTranslate.Remove(o.Handle)
			s.create(o.Handle)
		}),
	)
}
