package dialogue_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
)

func TestAutoCountsThePagesGlyphs(t *testing.T) {
	s := play(t, "set-message-glyph-delay 0;set-auto-message 1;set-auto-message-time 1 1000;"+
		"set-auto-message-pitch 1 50;set-auto-message-count-offset 4;"+
		`text 0 "`+strings.Repeat("x", 30)+`";pause 0;pause 0`)
	assert.Equal(t, 1, s.Until(2290).Pages())
	assert.Equal(t, 2, s.Until(2300).Pages())
}

func TestTheWheelAdvancesOnlyIfItIsSetTo(t *testing.T) {
	down := components.Event{Kind: components.WheelTurn, Wheel: -120}
	up := components.Event{Kind: components.WheelTurn, Wheel: 120}
	assert.Equal(t, 1, play(t, "pause 0;pause 0").Tick().Tick(down).Pages())
	s := play(t, "set-wheel-advance 1;pause 0;pause 0").Tick()
	assert.Equal(t, 1, s.Tick(up).Pages())
	assert.Equal(t, 2, s.Tick(down).Pages())
}

func TestABarePauseStopsSkipAndAutoButNotTheKey(t *testing.T) {
	const script = `set-message-skip 1;set-auto-message 1;refresh-adv-skip-input-state;text 9 "on"`
	s := play(t, script).Until(3000)
	assert.Empty(t, s.Said())
	assert.Equal(t, "on", s.Tick(enter...).Said())

	held := components.Event{Kind: components.KeyDown, Key: components.KeyBackspace}
	assert.Equal(t, "on", play(t, script).Tick(held).Said())
}

func TestOnlyReadPagesAreSkipped(t *testing.T) {
	const story = `set-read-message-skip 1;page 0;text 0 "a";pause 0;page 0;text 0 "b";pause 0;` +
		`get-initial-root-run $first;jcc $first -1 on;exit-script;on:;page 0;text 0 "c";pause 0;text 0 "d"`
	s := play(t, story).Until(100).Tick(enter...).Until(200)
	assert.Equal(t, "a b", s.Said())
	assert.Equal(t, "a b a b c", s.Tick(enter...).Until(1000).Said())
}

func TestAPageIsNotReadUntilTheNextBegins(t *testing.T) {
	s := play(t, `set-read-message-skip 1;page 0;text 0 "a";pause 0;text 0 "b";pause 0;text 0 "c"`)
	assert.Equal(t, "a b", s.Until(100).Tick(enter...).Until(1000).Said())
}
