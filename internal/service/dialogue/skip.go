package dialogue

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// skip is the state of fast-forward.
type skip struct {
	on, held  bool
	ended     bool // for the rest of this tick
	suspended bool
	page      vm.Site // that started the current page
	wasRead   bool
}

// Auto's two delays.
const (
	afterVoice = iota
	unvoiced
)

// FastForward reports whether waits are being skipped.
func (s *Service) FastForward() bool {
	return !s.skip.suspended && !s.skip.ended && (s.skip.held || s.skip.on || s.skippingRead())
}

func (s *Service) skippingRead() bool { return s.settings.skipRead && s.skip.wasRead }

func (s *Service) skipHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.SetSkip:          setsFlag(&s.skip.on),
		opcode.GetSkip:          getsFlag(func() bool { return s.skip.on }),
		opcode.IsFastForwarding: getsFlag(s.FastForward),
		opcode.SuspendSkipping:  vm.Always(func(*vm.Machine) { s.skip.suspended = true }),
		opcode.ResumeSkipping:   vm.Always(func(*vm.Machine) { s.skip.suspended = false }),
		opcode.EndFastForward: vm.Always(func(*vm.Machine) {
			s.skip.ended, s.pressed = true, false
			s.input.Flush()
		}),
		opcode.SetSkipRead:    setsFlag(&s.settings.skipRead),
		opcode.GetSkipRead:    getsFlag(func() bool { return s.settings.skipRead }),
		opcode.IsSkippingRead: getsFlag(s.skippingRead),
		opcode.SetAuto:        setsFlag(&s.settings.auto),
		opcode.GetAuto:        getsFlag(func() bool { return s.settings.auto }),
		opcode.SetAutoDelay:   s.withAutoDelay(func(m *vm.Machine, delay *int32) { *delay = m.Int(1) }),
		opcode.GetAutoDelay:   s.withAutoDelay(func(m *vm.Machine, delay *int32) { m.SetInt(1, *delay) }),
	}
}

func (s *Service) withAutoDelay(use func(m *vm.Machine, delay *int32)) vm.Handler {
	return vm.Always(func(m *vm.Machine) {
		if kind := m.Int(0); kind == afterVoice || kind == unvoiced {
			use(m, &s.settings.autoDelays[kind])
		} else {
			m.Warnf("Auto has the delays 0 and 1; %d is ignored", kind)
		}
	})
}

// autoIsDue reports whether Auto turns the page now. Its clock stands still
// while it is off or a voice plays.
func (s *Service) autoIsDue() bool {
	now := s.world.Now()
	if !s.settings.auto || s.config.VoicePlaying() {
		s.wait.since = now
		return false
	}
	delay := s.settings.autoDelays[unvoiced]
	if s.wait.voiced {
		delay = s.settings.autoDelays[afterVoice]
	}
	const shortest = 100
	return now-s.wait.since >= components.Millis(cmp.Or(max(delay, 0), shortest))
}
