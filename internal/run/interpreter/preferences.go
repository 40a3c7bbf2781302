package interpreter

import (
	"strings"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/sound"
)

// Toward returns the values that give a story some preferences, for [Interpreter.Apply] and a recording.
func (in *Interpreter) Toward(wanted settings.Preferences) (values []profile.Value) {
	// Such a story is newer than any recording that was made without a reader's keys.
	isTitled := in.files.Entry().Title.Name != ""
	if isTitled {
		wanted.Switch(settings.HasReader, true)
	}
	if wanted == in.Settings.Reading || !isTitled && !in.Story.State().Begun {
		return nil
	}
	for p, value := range wanted.All {
		if value != in.Settings.Reading[p] {
			values = append(values, profile.Value{Kind: profile.Setting, Key: program.Asset{Name: p.String()}, Number: value})
		}
	}
	return values
}

var quieterKinds = map[settings.Preference]sound.Kind{
	settings.QuieterMusic: sound.KindMusic, settings.QuieterSounds: sound.KindEffect, settings.QuieterVoices: sound.KindVoice,
}

// prefer takes those of some values that are preferences.
func (in *Interpreter) prefer(values []profile.Value) {
	reading, before := &in.Settings.Reading, in.Settings.Reading
	for _, v := range values {
		for p := range reading.All {
			if v.Kind != profile.Setting || !strings.EqualFold(v.Key.Name, p.String()) {
				continue
			}
			reading.Set(p, v.Number)
			if kind, isVolume := quieterKinds[p]; isVolume {
				ecs.Resource[sound.State](in.world).Settings.SetVolume(kind, reading.Volume(p))
			}
			if p == settings.HasReader && reading.Is(p) {
				in.mapReadersKeys()
			}
		}
	}
	if err := in.Story.Follow(before); err != nil {
		in.warn(err.Error())
	}
}

func (in *Interpreter) mapReadersKeys() {
	in.Input.MapKey(components.KeySpace, input.Advance)
	in.Input.MapKey(components.KeyNumpadEnter, input.Advance)
	in.Input.MapKey(components.KeyH, input.HideWindow)
}
