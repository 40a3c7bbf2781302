package settings

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the opcodes that read and change the settings. One of them
// calls switched after a change of FullScreen.
func (s *Settings) Handlers(switched func(*vm.Machine)) vm.Handlers {
	return vm.Handlers{
		opcode.SetWindowTransparency: vm.Always(s.setTransparency),
		opcode.GetWindowTransparency: gets(&s.WindowTransparency),
		opcode.SetGlyphFade:          sets(&s.GlyphFade),
		opcode.SetAutoOption:         sets(&s.AutoOption),
		opcode.GetAutoOption:         gets(&s.AutoOption),
		opcode.SetSkipRead:           setsFlag(&s.SkipRead),
		opcode.GetSkipRead:           getsFlag(&s.SkipRead),
		opcode.SetWheelAdvance:       setsFlag(&s.WheelAdvances),
		opcode.GetWheelAdvance:       getsFlag(&s.WheelAdvances),
		opcode.SetEffectSkip:         setsFlag(&s.ClickSkipsEffects),
		opcode.GetEffectSkip:         getsFlag(&s.ClickSkipsEffects),

		opcode.SetAutoDelay: s.withAutoDelay(func(m *vm.Machine, d *AutoDelay) { d.Base = m.Int(1) }),
		opcode.GetAutoDelay: s.withAutoDelay(func(m *vm.Machine, d *AutoDelay) { m.SetInt(1, d.Base) }),
		opcode.SetAutoPitch: s.withAutoDelay(func(m *vm.Machine, d *AutoDelay) { d.PerGlyph = m.Int(1) }),
		opcode.GetAutoPitch: s.withAutoDelay(func(m *vm.Machine, d *AutoDelay) { m.SetInt(1, d.PerGlyph) }),

		opcode.IsWindowed: vm.Always(func(m *vm.Machine) { m.SetInt(0, truth(!s.FullScreen)) }),
		opcode.SetWindowed: vm.Always(func(m *vm.Machine) {
			if m.Int(0) == truth(s.FullScreen) {
				s.FullScreen = !s.FullScreen
				switched(m)
			}
		}),

		opcode.CountFontFamilies: vm.Always(func(m *vm.Machine) { m.SetInt(0, int32(len(families))) }),
		opcode.GetFontFamily:     vm.Always(getFontFamily),
		opcode.FindFontFamily: vm.Always(func(m *vm.Machine) {
			m.SetInt(0, int32(slices.Index(families, strings.TrimPrefix(m.Text(1), "@"))))
		}),
	}
}

func (s *Settings) setTransparency(m *vm.Machine) {
	level := m.Int(0)
	if err := checkTransparency(level); err != nil {
		m.Warnf("%v; %d is ignored", err, level)
		return
	}
	s.WindowTransparency = level
}

func (s *Settings) withAutoDelay(use func(*vm.Machine, *AutoDelay)) vm.Handler {
	return vm.Always(func(m *vm.Machine) {
		switch kind := m.Int(0); kind {
		case 0:
			use(m, &s.Voiced)
		case 1:
			use(m, &s.Unvoiced)
		default:
			m.Warnf("Auto has the delays 0 and 1; %d is ignored", kind)
		}
	})
}

// families are the Japanese families of Windows. The run's font stands in for
// each, so a game finds the face that it was set to, whatever the machine has.
var families = []string{
	"ＭＳ 明朝", "ＭＳ ゴシック", "ＭＳ Ｐ明朝", "ＭＳ Ｐゴシック", "メイリオ", "游明朝", "游ゴシック",
}

func getFontFamily(m *vm.Machine) {
	var name string
	if i := int(m.Int(1)); i >= 0 && i < len(families) {
		name = families[i]
	}
	m.SetText(0, name)
}

func sets(value *int32) vm.Handler { return vm.Always(func(m *vm.Machine) { *value = m.Int(0) }) }
func gets(value *int32) vm.Handler { return vm.Always(func(m *vm.Machine) { m.SetInt(0, *value) }) }

func setsFlag(flag *bool) vm.Handler { return vm.Always(func(m *vm.Machine) { *flag = m.Int(0) != 0 }) }
func getsFlag(flag *bool) vm.Handler {
	return vm.Always(func(m *vm.Machine) { m.SetInt(0, truth(*flag)) })
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
