package saves

import (
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/sound"
)

// settingKey ties a line of SYS4REG.INI to a setting.
type settingKey struct {
	section, name string
	get           func() int32
	set           func(int32)
}

func number[T ~int32](section, name string, field *T) settingKey {
	return settingKey{section, name, func() int32 { return int32(*field) }, func(n int32) { *field = T(n) }}
}

func toggle(section, name string, field *bool, whenOn bool) settingKey {
	return settingKey{
		section, name,
		func() int32 { return flagIf[int32](*field == whenOn, 1) },
		func(n int32) { *field = (n != 0) == whenOn },
	}
}

// musicKey is on at 0 or more. A switch moves it by 3, which keeps the rest of its meaning.
func musicKey(off *bool, value int32) settingKey {
	get := func() int32 {
		switch {
		case *off && value >= 0:
			return min(value-3, -1)
		case !*off && value < 0:
			return max(value+3, 0)
		}
		return value
	}
	set := func(n int32) { value, *off = n, n < 0 }
	set(value)
	return settingKey{"sound", "Music", get, set}
}

// followedBy returns the key with something more to do each time that it is set.
func (k settingKey) followedBy(then func()) settingKey {
	set := k.set
	k.set = func(n int32) { set(n); then() }
	return k
}

func (s *Service) settingKeys() []settingKey {
	text, heard := s.Settings, &s.SoundState.Settings
	ducks, duckPercent := true, heard.DuckPercent
	duck := func() {
		heard.DuckPercent = 100
		if ducks {
			heard.DuckPercent = min(max(duckPercent, 0), 100)
		}
	}
	limitTransparency := func() {
		text.WindowTransparency = min(max(text.WindowTransparency, 0), settings.MaxTransparency)
	}
	music := int32(0)
	if s.Source.Setting("NOSETMUSIC") != "" {
		music = numberSetting(s.Source, "NOSETMUSIC") - 1
	}
	return []settingKey{
		toggle("display", "ScreenMode", &text.FullScreen, true),

		number("sound", "Volume0", &heard.Volumes[sound.KindMaster]),
		number("sound", "Volume1", &heard.Volumes[sound.KindMusic]),
		number("sound", "Volume2", &heard.Volumes[sound.KindEffect]),
		number("sound", "Volume3", &heard.Volumes[sound.KindVoice]),
		number("sound", "Volume4", &heard.Volumes[sound.KindMovie]),
		musicKey(&heard.Off[sound.KindMusic], music),
		toggle("sound", "SE", &heard.Off[sound.KindEffect], false),
		toggle("sound", "Voice", &heard.Off[sound.KindVoice], false),
		toggle("sound", "Movie", &heard.Off[sound.KindMovie], false),
		toggle("sound", "MusicFadeOnVoicePlaying", &ducks, true).followedBy(duck),
		number("sound", "MusicFadeOnVoicePlayingVolume", &duckPercent).followedBy(duck),

		number("message", "MessageSpeed", &text.GlyphDelay),
		number("message", "MessageFade", &text.GlyphFade),
		number("message", "MesWinAlpha", &text.WindowTransparency).followedBy(limitTransparency),
		number("message", "AutoMessageTime0", &text.Voiced.Base),
		number("message", "AutoMessageTime1", &text.Unvoiced.Base),
		number("message", "AutoMessagePitch0", &text.Voiced.PerGlyph),
		number("message", "AutoMessagePitch1", &text.Unvoiced.PerGlyph),
		number("message", "AutoMessageOption", &text.AutoOption),
		toggle("message", "ReadTextSkip", &text.SkipRead, true),
		toggle("message", "AdvanceMesOnWheel", &text.WheelAdvances, true),

		toggle("system", "EffectSkipOnClick", &text.ClickSkipsEffects, true),
	}
}

func (f *Folder) readSettings() (*savefile.Settings, error) {
	return readShared(f, settingsName, savefile.ReadSettings, new(savefile.Settings))
}

func (s *Service) warnOfSettings() {
	f := s.Folder
	if f.settings == nil {
		return
	}
	for _, key := range s.keys {
		if _, err := f.settings.Get(key.section, key.name, 0); err != nil {
			f.warn(badContent("a setting in "+f.files.Path(settingsName), err).Error())
		}
	}
}

// setSettings gives the run the file's settings and, over those, some chosen ones. It
// returns those that this has changed.
func (s *Service) setSettings(chosen map[string]int32) (changed []profile.Value) {
	file, heard := s.Folder.settings, &s.SoundState.Settings
	if file == nil {
		return nil
	}
	s.seenSettings = s.seenSettings[:0]
	for _, key := range s.keys {
		before, duckedBefore := key.get(), heard.DuckPercent
		value, stored := chosen[key.name]
		if !stored {
			value, _ = file.Get(key.section, key.name, before) // nonsense was warned of
			stored = file.Has(key.section, key.name)
		}
		if stored {
			key.set(value)
		}
		if key.get() != before || heard.DuckPercent != duckedBefore {
			changed = append(changed,
				profile.Value{Kind: profile.Setting, Key: program.Asset{Name: key.name}, Number: value})
		}
		s.seenSettings = append(s.seenSettings, key.get())
	}
	return changed
}

func (s *Service) rememberSettings() {
	for i, seen := range s.seenSettings {
		if key := s.keys[i]; key.get() != seen {
			s.Folder.chosen[key.name], s.seenSettings[i] = key.get(), key.get()
		}
	}
}

// saveSettings writes what the run has changed, and what the file lacks. The rest of
// the file stays, since the player or another run may have changed that.
func (s *Service) saveSettings() error {
	f := s.Folder
	if f.settings == nil {
		return nil
	}
	return f.files.Update(settingsName, func() ([]byte, error) {
		file, err := f.readSettings()
		if err != nil {
			return nil, err
		}
		for _, key := range s.keys {
			if value, chosen := f.chosen[key.name]; chosen {
				file.Set(key.section, key.name, value)
			} else if !file.Has(key.section, key.name) {
				file.Set(key.section, key.name, key.get())
			}
		}
		return file.Bytes(), nil
	})
}
