package dialogue_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/scenetest"
)

func play(t *testing.T, script string) *scenetest.Scene {
	return scenetest.Start(t, script, nil, runner.Config{Script: interpreter.Config{Interactive: true}})
}

var enter = components.Tap(components.KeyEnter)

// cells is a layout at (10, 20) with room for three wide characters and two lines.
const cells = scenetest.ListingHeader + "define-adv-text-layout 1 80 80 a 14;" +
	"set-adv-text-bounds 1 48 36;set-adv-text-object-range 1 64 20;"

func TestAGETextLiesOnCells(t *testing.T) {
	for text, want := range map[string][]image.Point{
		"あAいう":     {{10, 20}, {34, 20}, {46, 20}, {10, 50}},
		"あいう。え":    {{10, 20}, {34, 20}, {58, 20}, {82, 20}, {10, 50}},
		"abcdefgh": {{10, 20}, {22, 20}, {34, 20}, {46, 20}, {58, 20}, {70, 20}, {10, 50}, {22, 50}},
	} {
		assert.Equal(t, want, scenetest.Run(t, cells+`show-text 0 "`+text+`"`).Places(), text)
	}
}

func TestGlyphsAreOrdinaryObjectsThatAppearOneByOne(t *testing.T) {
	s := play(t, cells+`set-message-glyph-delay 1e;show-text 0 "あいう";`+
		`wait-for-input 0;erase 65 1;wait-for-input 0;page 0`)
	for _, c := range [][2]int{{20, 0}, {30, 1}, {50, 1}, {60, 2}, {90, 3}} {
		assert.Len(t, s.Until(c[0]).Places(), c[1], "at %d ms", c[0])
	}
	assert.Equal(t, []image.Point{{10, 20}, {58, 20}}, s.Until(200).Tick(enter...).Places())
	assert.Empty(t, s.Tick(enter...).Places())
}

func TestAPressThatCompletesARevealIsUsedUp(t *testing.T) {
	s := play(t, `set-message-glyph-delay 1000;text 0 "one";text 0 "two";pause 0;text 0 "next"`).Until(50)
	assert.Len(t, s.Tick(enter...).Places(), 6)
	assert.Equal(t, "one two", s.Until(500).Said())
	assert.Equal(t, "one two next", s.Tick(components.Click(1, 1)...).Said())
}

func TestRubyLiesAboveItsText(t *testing.T) {
	s := scenetest.Run(t, cells+`set-adv-text-cursor 1 0 10;display-furigana 0 "灯" "ひ"`)
	assert.Equal(t, "灯", s.Said())
	above := 0
	for i := range 24 * 15 {
		above += int(s.Pixel(10+i%24, 20+i/24) & 0xff)
	}
	assert.Positive(t, above)
}

func TestAnUndefinedLayoutOnlyFeedsTheTranscript(t *testing.T) {
	s := scenetest.Run(t, `text 5 "unseen";pause 5`)
	assert.Equal(t, "unseen", s.Said())
	assert.Empty(t, s.Places())
	assert.Empty(t, s.Warnings)
}

func TestALackingCharacterIsABoxWithOneWarning(t *testing.T) {
	s := scenetest.Run(t, `text 0 "กก";text 0 "ก"`)
	assert.Len(t, s.Places(), 3)
	assert.Len(t, s.Warnings, 1)
}

const endlessPages = `again:;page 0;text 0 "x";sleep 20;pause 0;jmp again`

func TestSkipAutoAndFastForwardTurnPages(t *testing.T) {
	assert.Equal(t, 1, play(t, endlessPages).Until(1000).Pages())
	assert.Equal(t, 101, play(t, "set-message-skip 1;"+endlessPages).Until(1000).Pages())
	assert.Equal(t, 3, play(t, "set-auto-message 1;set-auto-message-time 1 400;"+endlessPages).Until(1000).Pages())

	backspace := components.Tap(components.KeyBackspace)
	s := play(t, endlessPages).Tick(backspace[0]).Until(90)
	assert.Equal(t, 10, s.Pages())
	assert.Equal(t, 10, s.Tick(backspace[1]).Until(1000).Pages())
}

func TestTheIndicatorShowsOnlyDuringAWait(t *testing.T) {
	s := play(t, "create 1 8 4 0;set-adv-wait-indicator-handle 1 7;"+
		"configure-adv-wait-indicator 1 5 6 1 0 0 4 4 2 100;pause 0").Tick()
	assert.Equal(t, []image.Point{{5, 456}}, s.Places())
	assert.Empty(t, s.Tick(enter...).Places())
}

// announce is handlers that say their own names.
func announce(names ...string) (script string) {
	for _, name := range names {
		script += ";" + name + `:;text 9 "` + name + `";ret`
	}
	return script
}

func TestHotspots(t *testing.T) {
	s := play(t, `register-hotspot-callbacks 10 10 5 5 in out hit;bind-hotspot-key 10 10 5 5 2;`+
		`arm-hotspot-wait;pause 0;text 9 "on";exit`+announce("in", "out", "hit")).Tick()
	assert.Equal(t, "in hit", s.Tick(components.Click(15, 15)...).Tick().Said())
	assert.Equal(t, "in hit hit", s.Tick(components.Tap(components.KeyArrowDown)...).Said())
	assert.Equal(t, "in hit hit out on", s.Tick(components.Click(16, 15)...).Tick().Said())
}

func TestHidingTheWindow(t *testing.T) {
	s := play(t, `coroutine-save-yield-handlers hide show;pause 0;text 9 "on";exit;`+
		`hide:;text 9 "hide";coroutine-resume;show:;text 9 "show";coroutine-resume`).Tick()
	assert.Equal(t, "hide", s.Tick(components.Tap(components.KeySpace)...).Until(100).Said())
	assert.Equal(t, "hide show", s.Tick(enter...).Until(200).Said())
	assert.Equal(t, "hide show on", s.Tick(enter...).Said())
}

func TestNumbersOnASurfaceAreAlignedStrings(t *testing.T) {
	paint := func(line string) []byte {
		return scenetest.Run(t, scenetest.ListingHeader+"create 1 80 20 0;"+line).Surface(1).Pix
	}
	assert.NotEqual(t, paint(""), paint(`draw-string 1 0 0 "４２"`))
	assert.Equal(t, paint(`draw-string 1 30 0 "４２"`), paint("draw-formatted-integer 1 0 0 2a 4 0"))
	assert.Equal(t, paint(`draw-string 1 0 0 "+042"`), paint("draw-formatted-integer 1 0 0 2a 4 10009"))
}
