package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

// waiting is the state of the wait for animations.
type waiting struct {
	hold    hold
	flags   int32
	skipped int // waits that fast-forward has passed in this tick
}

// hold is the least time that the next wait takes.
type hold struct {
	length components.Millis
	start  components.Start
}

// The flags of SetWaitFlags.
const (
	noForcing    = 1 << 1
	passingFlags = 1 << 16
)

// maxSkippedWaits keeps a script that loops over waits from never seeing the
// fast-forward key come up.
const maxSkippedWaits = 100

func (s *Service) waitHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Wait:         vm.Always(s.wait),
		opcode.Hold:         vm.Always(func(m *vm.Machine) { s.waiting.hold = hold{length: components.Millis(max(m.Int(0), 0))} }),
		opcode.Finish:       vm.Always(func(*vm.Machine) { s.force() }),
		opcode.SetWaitFlags: vm.Always(func(m *vm.Machine) { s.waiting.flags = m.Int(0) }),
	}
}

// force asks the next frame to end what is finite, and reports whether it may.
func (s *Service) force() bool {
	if s.waiting.flags&noForcing != 0 {
		return false
	}
	s.stage.Force, s.waiting.hold = true, hold{}
	return true
}

// wait runs anew in each tick, until the frames have used up what is finite.
func (s *Service) wait(m *vm.Machine) {
	m.Charge(editSteps + int64(s.world.Len())/128)
	// A transition needs a real frame, to leave its last picture in its slot.
	if s.fastForward() && s.force() && !s.stage.InTransition() && s.waiting.skipped < maxSkippedWaits {
		s.waiting.skipped++
		m.Charge(int64(s.world.Len()))
		s.painter.Sample()
	}
	if s.waiting.hold.lasts(s.world.Now()) || s.stage.InTransition() || stage.Moving(s.world, false) {
		s.stage.Presented = true
		m.Repeat()
		return
	}
	s.waiting.dropPassingFlags()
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

func (w *waiting) dropPassingFlags() {
	if w.flags&passingFlags != 0 {
		w.flags = 0
	}
}
