// Package settings holds what the player chooses on a game's settings screen.
// Sound has settings of its own.
package settings

import "fmt"

// MaxTransparency is the highest WindowTransparency.
const MaxTransparency = 16

// Settings outlast a restart of the game. A comment starts with the field's key
// in the original's SYS4REG.INI.
type Settings struct {
	GlyphDelay         int32 `stored:"glyphDelay"`         // MessageSpeed: ms from one glyph to the next
	GlyphFade          int32 `stored:"glyphFade"`          // MessageFade: a glyph's fade, in percent of its delay
	WindowTransparency int32 `stored:"windowTransparency"` // MesWinAlpha: scripts apply it themselves

	Voiced     AutoDelay `stored:"voiced"`     // AutoMessageTime0 and AutoMessagePitch0
	Unvoiced   AutoDelay `stored:"unvoiced"`   // AutoMessageTime1 and AutoMessagePitch1
	AutoOption int32     `stored:"autoOption"` // AutoMessageOption: see AutoIgnoresVoice

	SkipRead          bool `stored:"skipRead"`          // ReadTextSkip: fast-forward through pages that were read
	WheelAdvances     bool `stored:"wheelAdvances"`     // AdvanceMesOnWheel
	ClickSkipsEffects bool `stored:"clickSkipsEffects"` // EffectSkipOnClick
	FullScreen        bool `stored:"fullScreen"`        // ScreenMode

	Reading Preferences `stored:"reading"` // of a story
}

// StoredName names it in a snapshot.
func (*Settings) StoredName() string { return "settings" }

// AutoDelay is how many ms Auto leaves a page on show.
type AutoDelay struct {
	Base     int32 `stored:"base"`
	PerGlyph int32 `stored:"perGlyph"`
}

// Default returns the settings of a first run.
func Default() Settings {
	return Settings{
		GlyphDelay:         5,
		WindowTransparency: 8,
		Voiced:             AutoDelay{Base: 500},
		Unvoiced:           AutoDelay{Base: 2000},
	}
}

// AutoIgnoresVoice reports whether Auto times a voiced page from the start of
// the wait, and not from the end of the voice.
func (s *Settings) AutoIgnoresVoice() bool { return s.AutoOption&1 != 0 }

// Check refuses settings that no script could have made.
func (s *Settings) Check() error { return CheckTransparency(s.WindowTransparency) }

// CheckTransparency refuses a level that WindowTransparency cannot have.
func CheckTransparency(level int32) error {
	if level < 0 || level > MaxTransparency {
		return fmt.Errorf("the window's transparency goes from 0 to %d", MaxTransparency)
	}
	return nil
}
