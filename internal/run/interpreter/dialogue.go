package interpreter

import (
	"fmt"
	"strings"

	"example.com/maid/ecs"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/nameentry"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/sound"
)

// startDialogue makes the services that show text and take input.
func (in *Interpreter) startDialogue(src *source.Source, c Config) {
	w := in.world
	in.Settings = ecs.Resource[settings.Settings](w)
	*in.Settings = settings.Default()
	in.History = ecs.Resource[history.State](w)
	in.ReadText = ecs.Resource[history.ReadText](w)
	in.NameEntry = ecs.Resource[nameentry.State](w)
	in.Input = input.New(ecs.Resource[input.State](w), in.core.Input, in.core.Clock, input.Config{
		ClickOnRelease: isOn(src.Setting("CLICKONUP")),
		Read:           in.files.Read,
	})
	needs := dialogue.Needs{
		World: w, Input: in.Input, Settings: in.Settings,
		History: in.History, ReadText: in.ReadText, Voices: voices{in.sound},
	}
	in.core.Host.SetFonts(FontsFor(src, c.Fonts, c.Warn))
	in.Dialogue = dialogue.New(ecs.Resource[dialogue.State](w), needs, dialogue.Config{
		Scene:       src.Kind() == source.Scene,
		Interactive: c.Interactive,
		Hanging:     strings.Join(src.Settings("JUSTIFYCHAR"), ""),
		Ruby:        dialogue.RubySettings{ShiftMode: src.Setting("RUBYSHIFTMODE"), DrawMode: src.Setting("DRAWMODE")},
		Measure:     c.Observe != nil,
		Transcript:  c.Transcript,
	})
}

func isOn(setting string) bool { return setting != "" && setting != "0" }

// voices implements [dialogue.Voices].
type voices struct{ sound *sound.Service }

func (v voices) Playing() bool { return v.sound.VoicePlaying() }

func (v voices) Replay(line history.Line) error {
	if line.Voice < 0 || line.Voice >= sound.VoiceCount {
		return fmt.Errorf("there is no voice %d", line.Voice)
	}
	pan := min(max(sound.Pan(line.Pan), -sound.MaxPan), sound.MaxPan)
	return v.sound.ReplayVoice(sound.VoiceID(line.Voice), line.File, pan)
}
