package graphics

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

func (s *Service) channelHandlers() vm.Handlers {
	w := s.world
	return vm.Handlers{
		opcode.Fade: s.edits(s.fade),
		opcode.ScaleTo: slides(s, w.ScaleTo, setScale, func(m *vm.Machine) components.ScaleTo {
			return components.ScaleTo{Timing: timing(m, 1), To: percentages(m, 3)}
		}),
		opcode.RotateTo: slides(s, w.RotateTo, setRotation, func(m *vm.Machine) components.RotateTo {
			return components.RotateTo{Timing: timing(m, 1), To: rotation(m, 3)}
		}),
		opcode.TranslateTo: slides(s, w.TranslateTo, setTranslation, func(m *vm.Machine) components.TranslateTo {
			return components.TranslateTo{Timing: timing(m, 1), To: vector(m, 3)}
		}),
		opcode.Cells: s.edits(s.playCells),

		opcode.LoopCells: s.edits(s.loopCells),
		opcode.LoopColor: s.edits(func(m *vm.Machine, h components.Handle) {
			stored := s.giveColor(h)
			setLoop(s, m, w.LoopColor, components.LoopColor{Loop: loop(m), To: color(m, 2, stored.ARGB)})
		}),
		opcode.LoopScale: s.edits(func(m *vm.Machine, _ components.Handle) {
			setLoop(s, m, w.LoopScale, components.LoopScale{Loop: loop(m), To: percentages(m, 2)})
		}),
		opcode.LoopRotate: s.edits(func(m *vm.Machine, _ components.Handle) {
			setLoop(s, m, w.LoopRotate, components.LoopRotate{Loop: loop(m), Axis: vector(m, 2)})
		}),
		opcode.LoopTranslate: s.edits(func(m *vm.Machine, _ components.Handle) {
			setLoop(s, m, w.LoopTranslate, components.LoopTranslate{Loop: loop(m), To: vector(m, 2)})
		}),
		opcode.RestartChannels: vm.Always(func(m *vm.Machine) {
			m.Charge(int64(w.Len()) / 4)
			for _, b := range w.Batches() {
				clear(w.Anim.Write(b))
			}
		}),
		opcode.StopLoops: s.edits(s.stopLoops),
		opcode.Detach: s.edits(func(m *vm.Machine, h components.Handle) {
			setIf(s, m.Int(1)&1 != 0, w.Detached, h, components.Detached{})
		}),
	}
}

// setIf gives an object a component or takes it away, and makes the object in either case.
func setIf[T any](s *Service, wanted bool, column ecs.Column[T], h components.Handle, value T) {
	if wanted {
		column.Set(h, value)
		return
	}
	column.Remove(h)
	s.create(h)
}

func (s *Service) create(h components.Handle) {
	if !s.world.Has(h) {
		s.world.Transform.Set(h, components.Transform{})
	}
}

func (s *Service) isVisible(h components.Handle) bool {
	_, visible := s.world.Surface.Get(h)
	return visible
}

func isInstant(t components.Timing) bool { return t.Delay <= 0 && t.Duration <= 0 }

// giveColor marks an object as coloured, and returns its stored colour.
func (s *Service) giveColor(h components.Handle) components.Color {
	stored := stage.StoredColor(s.world, h)
	s.world.Color.Set(h, stored)
	return stored
}

func (s *Service) fade(m *vm.Machine, h components.Handle) {
	stored, t := s.giveColor(h), timing(m, 1)
	to := color(m, 3, stored.ARGB)
	if isInstant(t) {
		s.world.Color.Set(h, components.Color{ARGB: to, Mode: stored.Mode})
	}
	setIf(s, !isInstant(t) && s.isVisible(h), s.world.Fade, h, components.Fade{Timing: t, To: to})
}

// slides adapts an opcode that arms a one-shot channel of a pose.
func slides[T any](s *Service, column ecs.Column[T], jump poseEdit, channel func(*vm.Machine) T) vm.Handler {
	store := s.poses(jump, 3)
	return s.edits(func(m *vm.Machine, h components.Handle) {
		instant := isInstant(timing(m, 1))
		if instant {
			store(m, h)
		}
		setIf(s, !instant && s.isVisible(h), column, h, channel(m))
	})
}

func (s *Service) playCells(m *vm.Machine, h components.Handle) {
	const keepLast, showFirst = 1, 2
	flags := m.Int(5)
	cells := components.Cells{Timing: timing(m, 1), Sheet: sheet(m, 3), KeepLast: flags&keepLast != 0, ShowFirst: flags&showFirst != 0}
	setIf(s, cells.Duration > 0 && s.isVisible(h), s.world.Cells, h, cells)
	s.shareSheet(h, cells.Sheet)
}

func (s *Service) loopCells(m *vm.Machine, h components.Handle) {
	setLoop(s, m, s.world.LoopCells, components.LoopCells{Loop: loop(m), Sheet: sheet(m, 2)})
	s.shareSheet(h, sheet(m, 2))
}

// shareSheet gives both of an object's sheet channels the latest layout,
// without restarting either.
func (s *Service) shareSheet(h components.Handle, layout components.Sheet) {
	b, found := s.world.BatchOf(h)
	if !found {
		return
	}
	if once := s.world.Cells.Write(b); once != nil {
		once[0].Sheet = layout
	}
	if looping := s.world.LoopCells.Write(b); looping != nil {
		looping[0].Sheet = layout
	}
}

func loop(m *vm.Machine) components.Loop { return components.Loop{Period: m.Int(1)} }

func setLoop[T any](s *Service, m *vm.Machine, column ecs.Column[T], channel T) {
	setIf(s, loop(m).Period > 0, column, handle(m, 0), channel)
}

func (s *Service) stopLoops(_ *vm.Machine, h components.Handle) {
	w := s.world
	w.LoopCells.Remove(h)
	w.LoopColor.Remove(h)
	w.LoopScale.Remove(h)
	w.LoopRotate.Remove(h)
	w.LoopTranslate.Remove(h)
	s.create(h)
}
