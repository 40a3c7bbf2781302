package story_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
)

const twoWays = `choice;option "left";option "right";end;`

var pressEnter = components.Tap(components.KeyEnter)

func TestADoublePressOnAnOptionLeavesTheNextPage(t *testing.T) {
	s := start(t, twoWays+twoWays, interpreter.Config{Interactive: true}).Until(50)
	assert.Equal(t, "left", s.Tick(slices.Concat(pressEnter, pressEnter)...).Until(200).Said())
}

func TestSkipCanStartInTheTickOfAChoice(t *testing.T) {
	plain, skipped := run(t, twoWays), run(t, twoWays+"set-message-skip 1;sleep 500")
	assert.Equal(t, plain.Ticks(), skipped.Ticks())
}

func TestTheWindowCanBeHiddenAtAChoice(t *testing.T) {
	s := play(t, "coroutine-save-yield-handlers away -1;"+twoWays+`exit;away:;text -1 "hidden";coroutine-resume`)
	s.Tick(components.Tap(components.KeySpace)...).Until(100).Tick(pressEnter...).Until(200)
	assert.Equal(t, "hidden", s.Said(), "the next press only shows it again")
	assert.Equal(t, "hidden left", s.Tick(pressEnter...).Said())
	assert.Equal(t, 1, s.Pages())
}

func TestALongTextGoesOnAfterACallbackHasToldAPage(t *testing.T) {
	long := `"` + strings.Repeat("Tea is ready. ", 30) + `Come in."`
	for _, statement := range []string{"say " + long, "choice " + long + `;option "Yes";end`} {
		s := play(t, "register-hotspot-callbacks 9 9 9 9 -1 -1 aside;arm-hotspot-wait;"+statement+`;exit;aside:;say "Oh.";ret`)
		s.Tick(components.Click(10, 10)...)
		for range 20 {
			s.Tick().Tick(pressEnter...)
		}
		var shown strings.Builder
		for _, r := range s.Script().History.Records {
			shown.WriteString(r.Text)
		}
		assert.Regexp(t, `Oh\..*Come in\.`, shown.String())
		assert.True(t, s.Script().Machine.Ended())
	}
}
