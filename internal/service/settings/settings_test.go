package settings_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

func TestEachSettingHasItsDefaultAndOutlastsARestart(t *testing.T) {
	for _, c := range []struct{ get, set, want string }{
		{"get-wheel-advance", "set-wheel-advance 1", "0 1"},
		{"get-effect-skip", "set-effect-skip 1", "0 1"},
		{"get-windowed", "request-screen-mode 0;request-screen-mode 2", "1 0"},
		{"get-auto-message-option", "set-auto-message-option 3", "0 3"},
		{"get-auto-message-pitch 0", "set-auto-message-pitch 0 40;set-auto-message-pitch 1 9", "0 40"},
		{"get-auto-message-time 1", "set-auto-message-time 1 700", "2000 700"},
		{"get-message-glyph-delay", "set-message-glyph-delay 30", "5 30"},
	} {
		script := c.get + " $v;text 9 $v;get-initial-root-run $first;jcc $first -1 end;" + c.set + ";exit-script;end:"
		assert.Equal(t, c.want, scenetest.Run(t, script).Said(), c.get)
	}
}

func TestFontFamiliesAreListedAndFound(t *testing.T) {
	s := scenetest.Run(t, scenetest.ListingHeader+`get-font-family-name (local-string 0) 1;text 9 (local-string 0);`+
		`get-font-family-name (local-string 0) 7;text 9 (local-string 0)`)
	assert.Equal(t, "ＭＳ ゴシック ", s.Said())
	s = scenetest.Run(t, `get-font-family-count $n;text 9 $n;`+
		`find-font-family-index $n "@ＭＳ ゴシック";text 9 $n;find-font-family-index $n "None";text 9 $n`)
	assert.Equal(t, "7 1 -1", s.Said())
}

func TestOnlyARealSwitchOfTheScreenCallsTheGameBack(t *testing.T) {
	callback := gametest.File{Name: "CALLBACK_WINDOW.BIN", Data: scenetest.Compile(t, `text 9 "switched"`)}
	game := gametest.Game{Files: []gametest.File{gametest.Placeholder, callback}}
	const script = `request-screen-mode 1;text 9 "a";request-screen-mode 0;request-screen-mode 0;text 9 "b"`
	assert.Equal(t, "a switched b", scenetest.StartIn(t, game, script, runner.Config{}).Finish().Said())
}
