// Package settings holds what the player chooses on a game's settings screen,
// and the opcodes that read and change it. Sound has settings of its own.
package settings

import "fmt"

// MaxTransparency is the highest WindowTransparency.
const MaxTransparency = 16

// Settings outlast a restart of the game. A comment starts with the field's key
// in the original's SYS4REG.INI.
type Settings struct {
	GlyphDelay         int32 // MessageSpeed: ms from one glyph to the next
	GlyphFade          int32 // MessageFade: a glyph's fade, in percent of its delay
	WindowTransparency int32 // MesWinAlpha: scripts apply it themselves

	Voiced     AutoDelay // AutoMessageTime0 and AutoMessagePitch0
	Unvoiced   AutoDelay // AutoMessageTime1 and AutoMessagePitch1
	AutoOption int32     // AutoMessageOption: see AutoIgnoresVoice

	SkipRead          bool // ReadTextSkip: fast-forward through pages that were read
	WheelAdvances     bool // AdvanceMesOnWheel
	ClickSkipsEffects bool // EffectSkipOnClick
	FullScreen        bool // ScreenMode
}

// AutoDelay is how many ms Auto leaves a page on show.
type AutoDelay struct{ Base, PerGlyph int32 }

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
func (s *Settings) Check() error { return checkTransparency(s.WindowTransparency) }

func checkTransparency(level int32) error {
	if level < 0 || level > MaxTransparency {
		return fmt.Errorf("the window's transparency goes from 0 to %d", MaxTransparency)
	}
	return nil
}
