package story_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

const red, green, blue components.RGB = 0xff0000, 0x00ff00, 0x0000ff

func plain(rgb components.RGB, width, height int) []byte {
	return gametest.Picture(picture.PNG, width, height, func(int, int) color.NRGBA {
		return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
	})
}

var files = scenetest.Files{
	"red": plain(red, 20, 20), "green": plain(green, 20, 20), "blue": plain(blue, 320, 240), "mono": gomono.TTF,
}

func start(t *testing.T, script string, c interpreter.Config) *scenetest.Scene {
	return scenetest.Start(t, "maid 2;screen 320 240;"+script, files, runner.Config{Script: c})
}

func run(t *testing.T, script string, choose ...int) *scenetest.Scene {
	s := start(t, script, interpreter.Config{Choose: choose}).Finish()
	assert.Empty(t, s.Warnings)
	return s
}

func play(t *testing.T, script string) *scenetest.Scene {
	return start(t, "set-message-glyph-delay 0;"+script, interpreter.Config{Interactive: true}).Until(50)
}

func TestALongTextGoesOnToFurtherPagesAndIsTranscribedWhole(t *testing.T) {
	text := strings.Repeat("Tea is ready. お茶です。", 20)
	for _, size := range []image.Point{{320, 240}, {1920, 1080}, {200, 900}, {900, 90}, {60, 40}} {
		script := `maid 2;set-message-glyph-delay 0;say "Hana" "` + text + `"`
		s := scenetest.Start(t, script, nil, runner.Config{Size: size}).Finish()
		assert.Empty(t, s.Warnings, size)
		assert.Equal(t, "Hana "+text, s.Said())
		assert.Greater(t, s.Script().Dialogue.Pages(), 1)
		var shown strings.Builder
		for _, r := range s.Script().History.Records {
			if r.Kind == history.Text && r.Text != "Hana" {
				shown.WriteString(r.Text)
			}
		}
		assert.Equal(t, strings.ReplaceAll(text, " ", ""), strings.ReplaceAll(shown.String(), " ", ""), size)
		for _, corner := range s.Places() {
			assert.True(t, corner.In(image.Rectangle{Max: size}), "%v in %v", corner, size)
		}
	}
}

func TestAStoryRunsOnAnyCanvas(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {3, 700}, {700, 3}, {16, 16}} {
		const script = `maid 2;say "A" "b c";choice "d";option "e";option "f";end`
		s := scenetest.Start(t, script, nil, runner.Config{Size: size})
		assert.Equal(t, "A b c d e", s.Finish().Said(), size)
	}
}

const menu = `int $gold = 1;choice "Buy?";option "Gem" if $gold > 5;say "1";` +
	`option "Tea";say "2";option "Bun";say "3";end;`

func TestChooseCountsTheOptionsThatAreShown(t *testing.T) {
	assert.Equal(t, "Buy? Tea 2", run(t, menu).Said())
	assert.Equal(t, "Buy? Bun 3 b a", run(t, menu+`for $i in 0..2;choice;option "a";option "b";end;end`, 2, 2).Said())
	assert.Equal(t, "on", run(t, `choice "Unasked";option "a" if 0;end;say "on"`).Said())

	err := start(t, menu, interpreter.Config{Choose: []int{3}}).Step(nil)
	assert.ErrorContains(t, err, "test.maid:4:1: --choose gives 3 for choice 1 of the run: expected 1 to 2")
	s := start(t, menu, interpreter.Config{Choose: []int{2}, Interactive: true})
	assert.Equal(t, "Buy? Bun 3", s.Until(50).Said())
}

func TestAChoiceCannotBeClickedAway(t *testing.T) {
	s := play(t, "set-auto-message 1;set-message-skip 1;"+menu)
	s.Tick(components.Click(2, 2)...).Tick(components.Click(160, 220)...).Tick(components.Click(-5, -5)...)
	s.Tick(components.Tap(components.KeySpace)...).Tick(components.Tap(story.SkipKey)...)
	s.Tick(components.Event{Kind: components.KeyDown, Key: components.KeyBackspace}).Until(5000)
	assert.Equal(t, "Buy?", s.Said())
	assert.Equal(t, 1, s.Script().Dialogue.Pages())
}

func TestTheMouseAndTheKeysChoose(t *testing.T) {
	enter, down := components.Tap(components.KeyEnter), components.Tap(components.KeyArrowDown)
	assert.Equal(t, "Buy? Tea 2", play(t, menu).Tick(enter...).Until(200).Said())
	assert.Equal(t, "Buy? Bun 3", play(t, menu).Tick(down...).Tick(enter...).Until(200).Said())

	for _, options := range []int{2, 9, 64} {
		script := "choice"
		for n := range options {
			script += fmt.Sprintf(`;option "%d"`, n)
		}
		for _, n := range []int{0, options / 2, options - 1} {
			s := play(t, script+`;end;say "on"`)
			button := s.Places()[2*n] // each is followed by its text
			require.True(t, button.In(s.Frame().Rect))
			s.Tick(components.Click(int32(button.X+2), int32(button.Y+2))...).Until(200)
			assert.Equal(t, fmt.Sprint(n, " on"), s.Said())
			assert.False(t, s.Script().Machine.Ended(), "the next page waits")
		}
	}
}

func TestChoicesWithoutEndUseUpNothing(t *testing.T) {
	s := play(t, `for $i in 0..300;choice;option "a";end;end`)
	for range 300 {
		s.Tick(components.Tap(components.KeyEnter)...).Tick()
	}
	assert.True(t, s.Script().Machine.Ended())
}

func TestSkipAndAutoTurnPagesUpToAChoice(t *testing.T) {
	for key, millis := range map[components.Key]int{story.SkipKey: 200, story.AutoKey: 3000} {
		s := play(t, `say "a";say "b";`+menu)
		assert.Equal(t, "a", s.Said())
		assert.Equal(t, "a b Buy?", s.Tick(components.Tap(key)...).Until(millis).Said())
	}
}

func TestPictures(t *testing.T) {
	for script, want := range map[string]components.RGB{
		`scene "blue"`: blue,
		`show a "red" at 145 215;scene "blue" fade 50`:                  blue,
		`scene "blue";show a "red"`:                                     red,
		`show a "red";show b "green" fade 30`:                           green,
		`show a "red";show b "green";show a "red"`:                      green,
		`show a "red";show b "green";hide a;show a "red"`:               red,
		`show a "red" at 0 0;show a "green" fade 30`:                    0,
		`show a "red" at 0 0;position a 150 220 0;show a "green"`:       green,
		`show a "red";color a 0 255 #000000;scene "blue";hide a fade 9`: blue,
		`for $i in 0..2000;show a "green";hide a;scene "blue";end`:      blue,
		`scene "blue";draw 0 1 0 0 0 0 0 0;color 0 0 255 #00ff00`:       green,
		`$show.colorkey = #ff0000;scene "blue";show a "red"`:            blue,
		`$box.picture = "red";say "a"`:                                  red,
		`$box.color = #00ff00;$box.alpha = 255;say "a"`:                 green,
		`say "a";scene "blue"`:                                          blue,
	} {
		assert.Equal(t, want, run(t, script).Pixel(160, 225), script)
	}
}

func TestAFadeWaitsForItselfAlone(t *testing.T) {
	const script = `draw 1 1 0 0 0 0 0 0;translate-to 1 0 9000 1 0 0;show a "red" fade 200;text -1 "over"`
	s := start(t, script, interpreter.Config{})
	assert.InDelta(t, 128, int(s.Until(100).Pixel(160, 230)>>16), 1)
	assert.Empty(t, s.Until(200).Said())
	assert.Equal(t, red, s.Pixel(160, 230))
	assert.Equal(t, "over", s.Until(210).Said())
}

func TestAStoryLeavesTheScriptItsSlotsHandlesAndStyle(t *testing.T) {
	const listSlots = `int $w $h;for $slot in 0..500;size $slot $w $h;if $w;text -1 $slot;end;end`
	s := run(t, `set-font-size 40;scene "blue";show a "red";`+menu+`say "A" "b";`+listSlots)
	assert.Equal(t, "Buy? Tea 2 A b "+run(t, listSlots).Said(), s.Said())
	for o := range s.Objects() {
		assert.False(t, o.Handle >= 0 && o.Handle <= 999_999, o.Handle)
	}
	assert.Equal(t, 40, s.Script().Dialogue.Style().Size)
}

func TestTheFontCanChange(t *testing.T) {
	width := func(script string) int {
		s := run(t, script)
		for h := range s.World().All() {
			if text, has := s.World().Text.Get(h); has {
				return s.Inner().Host.Typesetter().Cut(text, 1).Width
			}
		}
		return 0
	}
	assert.Less(t, width(`say "iiii"`), width(`say "WWWW"`))
	assert.Equal(t, width(`$box.font = "mono";say "iiii"`), width(`$box.font = "mono";say "WWWW"`))
}

func TestErrorsAndObjectsNameTheUsersLine(t *testing.T) {
	err := start(t, `proc enter;  show a "gone.png";end;enter`, interpreter.Config{}).Step(nil)
	assert.Regexp(t, `^test.maid:4:3: .*gone.png.*\n.*\n.*\n +called from test.maid:6:1$`, err)

	lines := map[int]bool{}
	for o := range run(t, `scene "blue";show a "red";say "A" "b"`).Objects() {
		lines[o.BoundAt.Line] = true
	}
	assert.Equal(t, map[int]bool{3: true, 4: true, 5: true}, lines)
}

func TestAStoryGoesOnFromASnapshotOfAnyTick(t *testing.T) {
	const script = `$box.font = "mono";scene "blue" fade 30;show a "red" fade 30;say "A" "bc";` + menu
	c := interpreter.Config{Choose: []int{2}}
	for whole := start(t, script, c).Tick(); !whole.Done(); {
		snapshot, err := whole.Snapshot()
		require.NoError(t, err)
		rest := start(t, script, c)
		require.NoError(t, rest.Restore(snapshot))
		require.Equal(t, whole.Tick().Hash(), rest.Tick().Hash(), "tick %d", whole.Ticks())
	}
}
