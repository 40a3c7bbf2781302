package interpreter

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/settings"
)

func (in *Interpreter) settingHandlers() vm.Handlers {
	s := in.Settings
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.SetWindowTransparency) {
			if err := settings.CheckTransparency(o.Level); err != nil {
				m.Warnf("%v; %d is ignored", err, o.Level)
			} else {
				s.WindowTransparency = o.Level
			}
		}),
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
				in.screenSwitched(m)
			}
		}),
	)
}

func (in *Interpreter) screenSwitched(m *vm.Machine) {
	callback := program.Asset{Name: "CALLBACK_WINDOW.BIN"}
	if _, err := in.files.Key(callback); err == nil {
		m.CallScript(callback)
	}
}

func (in *Interpreter) autoHandlers() vm.Handlers {
	s := in.Settings
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.SetAutoOption) { s.AutoOption = o.Flags }),
		vm.Do(func(_ *vm.Machine, o op.GetAutoOption) { o.Flags.SetInt(s.AutoOption) }),
		vm.Do(func(m *vm.Machine, o op.SetAutoDelay) {
			in.withAutoDelay(m, o.Kind, func(d *settings.AutoDelay) { d.Base = o.MS })
		}),
		vm.Do(func(m *vm.Machine, o op.GetAutoDelay) {
			in.withAutoDelay(m, o.Kind, func(d *settings.AutoDelay) { o.MS.SetInt(d.Base) })
		}),
		vm.Do(func(m *vm.Machine, o op.SetAutoPitch) {
			in.withAutoDelay(m, o.Kind, func(d *settings.AutoDelay) { d.PerGlyph = o.MS })
		}),
		vm.Do(func(m *vm.Machine, o op.GetAutoPitch) {
			in.withAutoDelay(m, o.Kind, func(d *settings.AutoDelay) { o.MS.SetInt(d.PerGlyph) })
		}),
	)
}

func (in *Interpreter) withAutoDelay(m *vm.Machine, kind int32, use func(*settings.AutoDelay)) {
	switch kind {
	case 0:
		use(&in.Settings.Voiced)
	case 1:
		use(&in.Settings.Unvoiced)
	default:
		m.Warnf("Auto has the delays 0 and 1; %d is ignored", kind)
	}
}

// fontFamilies are the Japanese families of Windows. The run's font stands in for
// each, so a game finds the face that it was set to, whatever the machine has.
var fontFamilies = []string{
	"ＭＳ 明朝", "ＭＳ ゴシック", "ＭＳ Ｐ明朝", "ＭＳ Ｐゴシック", "メイリオ", "游明朝", "游ゴシック",
}

func fontHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.CountFontFamilies) { o.Count.SetInt(int32(len(fontFamilies))) }),
		vm.Do(func(_ *vm.Machine, o op.GetFontFamily) {
			if o.Index >= 0 && int(o.Index) < len(fontFamilies) {
				o.Face.SetText(fontFamilies[o.Index])
			} else {
				o.Face.SetText("")
			}
		}),
		vm.Do(func(_ *vm.Machine, o op.FindFontFamily) {
			o.Index.SetInt(int32(slices.Index(fontFamilies, strings.TrimPrefix(o.Face, "@"))))
		}),
	)
}
