package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// hold is the least time that the next wait takes.
type hold struct {
	length components.Millis `stored:"length"`
	start  components.Start  `stored:"start"`
}

// The flags of SetWaitFlags.
const (
	noClicking   = 1 << 0
	noFinishing  = 1 << 1
	passingFlags = 1 << 16
)

// maxSkippedWaits keeps a script that loops over waits from never seeing the
// fast-forward key come up.
const maxSkippedWaits = 100

func (s *Service) waitHandlers() vm.Handlers {
	return vm.Join(
		vm.On(s.wait),
		vm.Do(func(_ *vm.Machine, o op.Hold) { s.state.hold = hold{length: o.MS} }),
		vm.Do(func(*vm.Machine, op.Finish) { s.finish() }),
		vm.Do(func(_ *vm.Machine, o op.SetWaitFlags) { s.state.waitFlags = o.Flags }),
	)
}

// finish asks the next frame to end what is finite, and reports whether it may.
func (s *Service) finish() bool {
	if s.state.waitFlags&noFinishing != 0 {
		return false
	}
	s.stage.Pending.Finish = true
	s.state.hold = hold{}
	return true
}

// wait runs anew in each tick, until the frames have used up what is finite.
func (s *Service) wait(m *vm.Machine, _ op.Wait) error {
	m.Charge(editSteps + int64(s.world.Len())/128 + int64(s.world.Polygons.Len()))
	if s.skipping.FastForward() && s.finish() {
		s.skipWait(m)
	}
	mayClick := s.state.waitFlags&noClicking == 0
	inMovie, err := s.movies.Hold(mayClick)
	if !s.state.hold.lasts(s.world.Now()) && !inMovie && !s.stage.InTransition() && !s.world.Moving(false) {
		s.dropPassingFlags()
		return err
	}
	s.request.Present = true
	if mayClick && !inMovie && s.skipping.ClickSkipsEffect() {
		s.finish()
		m.Yield()
	} else {
		m.Repeat()
	}
	return err
}

// skipWait ends the channels without a frame. A transition needs a real one, to
// leave its last picture in its slot.
func (s *Service) skipWait(m *vm.Machine) {
	if !s.stage.InTransition() && s.skippedWaits < maxSkippedWaits {
		s.skippedWaits++
		m.Charge(int64(s.world.Len()))
		s.painter.Sample()
	}
}

func (h *hold) lasts(now components.Millis) bool {
	if !h.start.Set {
		h.start = components.Start{At: now, Set: true}
	}
	if now-h.start.At > h.length {
		*h = hold{}
	}
	return h.length > 0
}

func (s *Service) dropPassingFlags() {
	if s.state.waitFlags&passingFlags != 0 {
		s.state.waitFlags = 0
	}
}
