package story_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/service/settings"
)

func TestAWipeTakesTheOldPicturesAwayWithItsEdge(t *testing.T) {
	for direction, first := range map[string]image.Point{
		"left": {300, 120}, "right": {20, 120}, "up": {160, 220}, "down": {160, 20},
	} {
		last := image.Pt(320, 240).Sub(first)
		for _, next := range []string{`"blue"`, "#0000ff"} {
			s := start(t, `scene #00ff00;show a "red" at 150 110;scene `+next+` wipe `+direction+` 1000;sleep 500`,
				interpreter.Config{})
			colors := func() []components.RGB {
				return []components.RGB{s.Pixel(first.X, first.Y), s.Pixel(160, 120), s.Pixel(last.X, last.Y)}
			}
			s.Tick()
			assert.Equal(t, []components.RGB{green, red, green}, colors(), direction)
			s.Until(400)
			assert.Equal(t, []components.RGB{blue, red, green}, colors(), direction)
			s.Until(600)
			assert.Equal(t, []components.RGB{blue, blue, green}, colors(), direction)
			s.Until(1100)
			assert.Equal(t, []components.RGB{blue, blue, blue}, colors(), direction)
			assert.Len(t, s.Places(), 1)
		}
	}
}

func TestAPressEndsAChangeAndIsUsedUp(t *testing.T) {
	const old = `set-message-glyph-delay 0;scene #0000ff;show a "red" at 0 0;`
	for _, change := range []string{`scene #0000ff fade 900`, `scene "blue" wipe left 900`, `hide a fade 900`,
		`show a "blue" fade 900`} {
		for _, way := range []string{"title", "reader", "skip"} {
			script := old + change + `;say "One.";say "Two."`
			if way == "title" {
				script = `story "a";` + script
			}
			s := start(t, script, interpreter.Config{Interactive: true}).Until(100)
			if way == "reader" {
				s.Prefer(settings.Preferences{settings.HasReader: 1})
			}
			if way == "skip" {
				s.Script().Dialogue.SetSkip(true)
				s.Tick()
			} else {
				s.Tick(components.Click(5, 5)...).Until(200)
			}
			assert.Equal(t, "One.", s.Said(), change)
			assert.Equal(t, blue, s.Pixel(5, 5), change)
		}
	}
}

func TestOtherwiseAPressEndsOnlyAWipe(t *testing.T) {
	for change, want := range map[string]string{"fade": "", "wipe up": "One."} {
		s := play(t, `set-effect-skip 1;scene "blue" `+change+` 900;say "One."`)
		assert.Equal(t, want, s.Tick(pressEnter...).Until(200).Said())
	}
}

func TestMistakesOfWipeAndAsk(t *testing.T) {
	for line, want := range map[string]string{
		`scene "a" wipe 300`:           `a:2:16: found "300": expected left, right, up or down`,
		`scene "a" wipe up`:            "the line ends too soon",
		`scene "a" wipe up 1 fade 300`: "expected either fade MS or wipe",
		`ask "Who?"`:                   "expected the string that gets the answer",
		`ask $box.font`:                "expected the question",
		`ask $box.size "How large?"`:   "a:2:5: this is a whole number: expected a string variable",
		`ask $who "Who?"`:              "unknown variable",
	} {
		_, err := scene.Compile("a", []byte("maid 2\n"+line), scene.Options{})
		assert.ErrorContains(t, err, want)
	}
}
