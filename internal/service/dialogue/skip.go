package dialogue

import (
	"cmp"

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

// FastForward reports whether waits are being skipped.
func (s *Service) FastForward() bool {
	return !s.skip.suspended && !s.skip.ended && (s.skip.held || s.skip.on || s.skippingRead())
}

func (s *Service) skippingRead() bool { return s.settings.SkipRead && s.skip.wasRead }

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
		opcode.IsSkippingRead:   getsFlag(s.skippingRead),
		opcode.SetAuto:          setsFlag(&s.auto),
		opcode.GetAuto:          getsFlag(func() bool { return s.auto }),
		opcode.SetAutoUncounted: vm.Always(func(m *vm.Machine) { s.autoUncounted = m.Int(0) }),
	}
}

// autoIsDue reports whether Auto turns the page now. Its clock stands still
// while it is off or a voice holds the page.
func (s *Service) autoIsDue() bool {
	now, waitsForVoice := s.world.Now(), !s.settings.AutoIgnoresVoice()
	if !s.auto || s.wait.bare || waitsForVoice && s.config.VoicePlaying() {
		s.wait.since = now
		return false
	}
	delay := s.settings.Unvoiced
	if s.wait.voiced {
		delay = s.settings.Voiced
		if waitsForVoice {
			delay.PerGlyph = 0
		}
	}
	glyphs := max(int64(len(s.wait.layout.glyphs))-int64(s.autoUncounted), 0)
	const shortest = 100
	return int64(now-s.wait.since) >= cmp.Or(max(int64(delay.Base)+int64(delay.PerGlyph)*glyphs, 0), shortest)
}
