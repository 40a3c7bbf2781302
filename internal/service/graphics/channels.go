package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world"
)

func (s *Service) channelHandlers() vm.Handlers {
	w := s.world
	return vm.Join(
		edit(s, s.fade),
		edit(s, func(o op.ScaleTo) {
			runs := slide(s, o.Handle, o.Timing, pose.scaled, o.Scale)
			setIf(s, runs, w.ScaleTo, o.Handle, components.ScaleTo{Timing: o.Timing, To: o.Scale})
		}),
		edit(s, func(o op.RotateTo) {
			runs := slide(s, o.Handle, o.Timing, pose.turned, o.Rotation)
			setIf(s, runs, w.RotateTo, o.Handle, components.RotateTo{Timing: o.Timing, To: o.Rotation})
		}),
		edit(s, func(o op.TranslateTo) {
			runs := slide(s, o.Handle, o.Timing, pose.shifted, o.Offset)
			setIf(s, runs, w.TranslateTo, o.Handle, components.TranslateTo{Timing: o.Timing, To: o.Offset})
		}),
		edit(s, s.playCells),
		edit(s, func(o op.Detach) { setIf(s, o.Flags&1 != 0, w.Detached, o.Handle, components.Detached{}) }),
		vm.Do(func(m *vm.Machine, _ op.RestartChannels) {
			m.Charge(int64(w.Len()) / 4)
			for _, b := range w.Batches() {
				clear(w.Anim.Write(b))
			}
		}),
	)
}

// setIf gives an object a component or takes it away, and makes the object in either case.
func setIf[T any](s *Service, wanted bool, column world.Column[T], h components.Handle, value T) {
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
	stored := s.world.StoredColor(h)
	s.world.Color.Set(h, stored)
	return stored
}

func (s *Service) fade(o op.Fade) {
	stored := s.giveColor(o.Handle)
	to := o.Color.Or(stored.ARGB)
	if isInstant(o.Timing) {
		s.world.Color.Set(o.Handle, components.Color{ARGB: to, Mode: stored.Mode})
	}
	runs := !isInstant(o.Timing) && s.isVisible(o.Handle)
	setIf(s, runs, s.world.Fade, o.Handle, components.Fade{Timing: o.Timing, To: to})
}

// slide reports whether a channel of a pose is to run. An instant one stores its target.
func slide[T any](s *Service, h components.Handle, t components.Timing, jump func(pose, T) components.Pose, to T) bool {
	if isInstant(t) {
		setPose(s, h, jump, to)
		return false
	}
	return s.isVisible(h)
}

func (s *Service) playCells(o op.Cells) {
	const keepLast, showFirst = 1, 2
	setIf(s, o.Timing.Duration > 0 && s.isVisible(o.Handle), s.world.Cells, o.Handle, components.Cells{
		Timing: o.Timing, Sheet: o.Sheet, KeepLast: o.Flags&keepLast != 0, ShowFirst: o.Flags&showFirst != 0,
	})
	s.shareSheet(o.Handle, o.Sheet)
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
