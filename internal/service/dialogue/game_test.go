package dialogue_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// playIn starts a script in a game with some settings, whose resource 1 is a voice of 300 ms.
func playIn(t *testing.T, script string, settings ...string) *scenetest.Scene {
	voice := gametest.File{Name: "LINE.WAV", Data: gametest.Tone(440, 300)}
	game := gametest.Game{Files: []gametest.File{gametest.Placeholder, voice}, Settings: settings}
	c := runner.Config{Sound: true, Script: interpreter.Config{Interactive: true}}
	return scenetest.StartIn(t, game, script, c)
}

func TestTheCatalogListsTheCharactersThatHang(t *testing.T) {
	line := listing("4438") + `set-adv-text-bounds 1 18 100;show-text 0 "あ）。"`
	assert.Equal(t, []image.Point{{0, 0}, {0, 30}, {24, 30}}, playIn(t, line).Finish().Places())
	assert.Equal(t, []image.Point{{0, 0}, {24, 0}, {0, 30}},
		playIn(t, line, "JUSTIFYCHAR", "、", "JUSTIFYCHAR", "）").Finish().Places())
}

func TestRubyShiftMode2RaisesRubyByTheTopMargin(t *testing.T) {
	ruby := listing("4443") + "set-glyph-paddings 0 0 3 0;set-adv-text-cursor 1 0 14;" +
		`display-furigana 0 "灯" "ひ"`
	assert.Equal(t, 12, playIn(t, ruby, "RUBYSHIFTMODE", "1").Finish().Places()[1].Y)
	assert.Equal(t, 9, playIn(t, ruby, "RUBYSHIFTMODE", "2").Finish().Places()[1].Y)
}

func TestAutoTimesAVoicedPageFromEitherEnd(t *testing.T) {
	const page = "set-message-glyph-delay 0;set-auto-message 1;set-auto-message-time 0 100;" +
		`set-auto-message-pitch 0 10;play-voice 1;text 0 "abcde";pause 0;pause 0`
	for option, due := range map[string]int{"0": 400, "1": 150} {
		s := playIn(t, "set-auto-message-option "+option+";"+page)
		assert.Equal(t, 1, s.Until(due-20).Pages(), option)
		assert.Equal(t, 2, s.Until(due+10).Pages(), option)
	}
}

func TestTheHistoryFindsAndReplaysVoices(t *testing.T) {
	const spoken = `page 0;set-voice-pan 1 600;play-voice-n 1 0 1;text 0 "a";sleep 400;`
	s := playIn(t, spoken+"find-text-history-voice-pair $f $v $p 0 0 1;text 9 $f;text 9 $v;text 9 $p;"+
		"find-text-history-pair $f $v 0 0;text 9 $f")
	assert.Equal(t, "a 1 0 600 -1", s.Finish().Said())

	for flags, heard := range map[string]bool{"0": false, "8": true} {
		s := playIn(t, spoken+"render-text-history 1 0 "+flags+" 0 0;sleep 200").Until(500)
		assert.Equal(t, heard, s.Sound()[5] != sound.Sample{}, flags)
	}
}
