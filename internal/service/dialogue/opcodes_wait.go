package dialogue

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

func (s *Service) waitHandlers() vm.Handlers {
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Pause) error {
			s.lookUpMessage(m)
			if s.pause(m, Layout(o.Layout), false) {
				s.ReadText.Queue(messageOf(m))
			}
			return s.World.Err()
		}),
		vm.Do(func(m *vm.Machine, _ op.EndSkipAndPause) {
			skip := &s.state.skip
			skip.stopped = skip.stopped || !skip.held
			if m.Resumed() || !s.FastForward() {
				s.pause(m, Current, true)
			}
		}),
	)
}

// pause runs anew in each tick of a wait, and after each of its callbacks, which
// may wait themselves or leave for good by a jump. It reports whether the wait is over.
func (s *Service) pause(m *vm.Machine, n Layout, bare bool) (over bool) {
	w := &s.state.wait
	switch {
	case !m.Resumed():
		s.state.reveal.rushed = false
		s.beginWait(authorOf(m), s.layout(n), bare)
	case !w.active: // a callback has interrupted it, and its page is counted already
		s.beginWait(authorOf(m), s.layout(n), bare)
		w.whole, w.wholeTick = true, s.World.Clock.Tick
	}
	s.Input.TakeSidewaysWheel()

	switch s.nextStep(m) {
	case stay:
		m.Repeat()
	case turnPage:
		s.endWait()
		return true
	}
	return false
}

// step is what a wait does next.
type step uint8

const (
	stay     step = iota // until the next tick
	turnPage             // the script goes on
	detour               // the script has been sent to a callback or handler
)

func (s *Service) nextStep(m *vm.Machine) step {
	if !s.completePage() {
		return stay
	}
	// Every page is drawn once, so the presses of its first tick wait for the next.
	firstTick := s.state.wait.wholeTick == s.World.Clock.Tick
	if firstTick {
		s.Input.Keep()
	} else if next := s.answerPresses(m); next != stay {
		return next
	}
	switch {
	case s.state.hotspots.hover(m, s.Input.Pointer()):
		return detour
	case !firstTick && s.endsUnasked():
		return turnPage
	}
	return stay
}

// answerPresses goes through the player's presses, up to the first that does something.
func (s *Service) answerPresses(m *vm.Machine) step {
	spots := &s.state.hotspots
	for press, ok := s.Input.Peek(); ok; press, ok = s.Input.Peek() {
		if press.IsClick() && spots.hover(m, press.At) {
			s.Input.Keep()
			return detour
		}
		s.Input.Next()
		switch spot := spots.pressedBy(press); {
		case s.advances(press) && (spot == nil || press.IsWheel()):
			return turnPage
		case spot != nil:
			m.CallAndRepeat(spot.click)
			return detour
		case press.Action == input.HideWindow && s.hide(m, m.Here()):
			return detour
		}
	}
	return stay
}

func (s *Service) indicatorHandlers() vm.Handlers {
	describe := func(_ *vm.Machine, o op.DescribeIndicatorGrid) {
		s.SetIndicator(Layout(o.Layout), Indicator{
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
			s.SetIndicatorHandle(Layout(o.Layout), o.Handle)
		}),
		vm.Do(func(_ *vm.Machine, o op.SetIndicatorFollows) { s.state.indicatorFollows = o.On }),
		vm.On(func(m *vm.Machine, o op.ShowIndicator) error { return s.ShowIndicator(authorOf(m), o.On) }),
	)
}

func (s *Service) skipHandlers() vm.Handlers {
	st := s.state
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.SetSkip) { s.SetSkip(o.On) }),
		vm.Do(func(_ *vm.Machine, o op.GetSkip) { o.On.SetBool(st.skip.on) }),
		vm.Do(func(_ *vm.Machine, o op.IsFastForwarding) { o.Result.SetBool(s.FastForward()) }),
		vm.Do(func(_ *vm.Machine, o op.IsSkippingRead) { o.Result.SetBool(s.skippingRead()) }),
		vm.Do(func(*vm.Machine, op.SuspendSkipping) { st.skip.suspended = true }),
		vm.Do(func(*vm.Machine, op.ResumeSkipping) { st.skip.suspended = false }),
		vm.Do(func(*vm.Machine, op.EndFastForward) {
			st.skip.stopped = true
			s.Input.Flush()
		}),
		vm.Do(func(_ *vm.Machine, o op.SetAuto) { s.SetAuto(o.On) }),
		vm.Do(func(_ *vm.Machine, o op.GetAuto) { o.On.SetBool(st.auto) }),
		vm.Do(func(_ *vm.Machine, o op.SetAutoUncounted) { st.autoUncounted = o.Glyphs }),
	)
}
