package settings

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the opcodes that read and change the settings. One of them
// calls screenSwitched after it has changed FullScreen.
func (s *Settings) Handlers(screenSwitched func(*vm.Machine)) vm.Handlers {
	return vm.Join(
		vm.Do(s.setTransparency),
		vm.Do(func(_ *vm.Machine, o op.GetWindowTransparency) { o.Level.SetInt(s.WindowTransparency) }),
		vm.Do(func(_ *vm.Machine, o op.SetGlyphFade) { s.GlyphFade = o.Percent }),
		vm.Do(func(_ *vm.Machine, o op.SetSkipRead) { s.SkipRead = o.On }),
		vm.Do(func(_ *vm.Machine, o op.GetSkipRead) { o.On.SetBool(s.SkipRead) }),
		vm.Do(func(_ *vm.Machine, o op.SetWheelAdvance) { s.WheelAdvances = o.On }),
		vm.Do(func(_ *vm.Machine, o op.GetWheelAdvance) { o.On.SetBool(s.WheelAdvances) }),
		vm.Do(func(_ *vm.Machine, o op.SetEffectSkip) { s.ClickSkipsEffects = o.On }),
		vm.Do(func(_ *vm.Machine, o op.GetEffectSkip) { o.On.SetBool(s.ClickSkipsEffects) }),
		vm.Do(func(_ *vm.Machine, o op.IsWindowed) { o.Windowed.SetBool(!s.FullScreen) }),
		vm.Do(func(m *vm.Machine, o op.SetWindowed) {
			const fullScreen, window = 0, 1
			if o.Windowed == fullScreen && !s.FullScreen || o.Windowed == window && s.FullScreen {
				s.FullScreen = !s.FullScreen
				screenSwitched(m)
			}
		}),
		s.autoHandlers(),
		fontHandlers(),
	)
}

func (s *Settings) setTransparency(m *vm.Machine, o op.SetWindowTransparency) {
	if err := checkTransparency(o.Level); err != nil {
		m.Warnf("%v; %d is ignored", err, o.Level)
		return
	}
	s.WindowTransparency = o.Level
}

func (s *Settings) autoHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.SetAutoOption) { s.AutoOption = o.Flags }),
		vm.Do(func(_ *vm.Machine, o op.GetAutoOption) { o.Flags.SetInt(s.AutoOption) }),
		vm.Do(func(m *vm.Machine, o op.SetAutoDelay) {
			s.withDelay(m, o.Kind, func(d *AutoDelay) { d.Base = o.MS })
		}),
		vm.Do(func(m *vm.Machine, o op.GetAutoDelay) {
			s.withDelay(m, o.Kind, func(d *AutoDelay) { o.MS.SetInt(d.Base) })
		}),
		vm.Do(func(m *vm.Machine, o op.SetAutoPitch) {
			s.withDelay(m, o.Kind, func(d *AutoDelay) { d.PerGlyph = o.MS })
		}),
		vm.Do(func(m *vm.Machine, o op.GetAutoPitch) {
			s.withDelay(m, o.Kind, func(d *AutoDelay) { o.MS.SetInt(d.PerGlyph) })
		}),
	)
}

func (s *Settings) withDelay(m *vm.Machine, kind int32, use func(*AutoDelay)) {
	switch kind {
	case 0:
		use(&s.Voiced)
	case 1:
		use(&s.Unvoiced)
	default:
		m.Warnf("Auto has the delays 0 and 1; %d is ignored", kind)
	}
}

// families are the Japanese families of Windows. The run's font stands in for
// each, so a game finds the face that it was set to, whatever the machine has.
var families = []string{
	"ＭＳ 明朝", "ＭＳ ゴシック", "ＭＳ Ｐ明朝", "ＭＳ Ｐゴシック", "メイリオ", "游明朝", "游ゴシック",
}

func fontHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.CountFontFamilies) { o.Count.SetInt(int32(len(families))) }),
		vm.Do(func(_ *vm.Machine, o op.GetFontFamily) {
			if o.Index >= 0 && int(o.Index) < len(families) {
				o.Face.SetText(families[o.Index])
			} else {
				o.Face.SetText("")
			}
		}),
		vm.Do(func(_ *vm.Machine, o op.FindFontFamily) {
			o.Index.SetInt(int32(slices.Index(families, strings.TrimPrefix(o.Face, "@"))))
		}),
	)
}
