package story_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/nameentry"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/testkit/scenetest"
)

const asksName = `string $you = "Yuki";ask $you "Who?";say "<{$you}>";say "More."`

func typed(text string) (events []components.Event) {
	for _, r := range text {
		events = append(events, components.Event{Kind: components.TextInput, Rune: r})
	}
	return events
}

func asking(s *scenetest.Scene) string {
	if text, isOpen := s.Script().Story.Asking(); isOpen {
		return text
	}
	return "no field"
}

func TestWhatIsTypedIsTheAnswer(t *testing.T) {
	for keys, want := range map[string]string{
		"":                      "Yuki",
		"Ann":                   "Ann",
		"\b":                    "Yuki",
		" \u3000":               "Yuki",
		"  Ann Lee ":            "Ann Lee",
		"A\x1bnn":               "Ann",
		"Ae\u0301\bn":           "An",
		"Ae\u0301":              "A\u00e9",
		"A👩\u200d🚀\b":           "A",
		"\x0eか\x0f蚊":            "蚊",
		`{i}\n{$you}`:           `{i}\n{$you}`,
		strings.Repeat("語", 99): strings.Repeat("語", nameentry.MaxLetters),
	} {
		s := play(t, asksName).Tick(typed(keys)...).Tick(components.Tap(components.KeyNumpadEnter)...).Until(200)
		assert.Equal(t, "Who? "+want+" <"+want+">", s.Said(), "%q", keys)
		chosen := s.Script().History.Records[1]
		assert.Equal(t, []any{history.Chosen, want}, []any{chosen.Kind, chosen.Text})
	}
}

func TestWithNoPlayerTheVariableKeepsItsValue(t *testing.T) {
	s := run(t, asksName)
	assert.Equal(t, "Who? Yuki <Yuki> More.", s.Said())
	assert.Equal(t, 3, s.Pages())
}

func TestAnyKindOfStringCanBeAsked(t *testing.T) {
	for _, script := range []string{
		`keep string $s = "a";ask $s "{$s}?";say $s`,
		`string $s[3] = ["" "" "a"];int $i = 1;ask $s[$i + 1] "{$s[$i + 1]}?";say $s[2]`,
		`proc p string $s;ask $s "{$s}?";say $s;end;p "a"`,
	} {
		s := play(t, script)
		assert.Equal(t, "a", asking(s))
		assert.Equal(t, "a? Bo Bo", s.Tick(typed("B")...).Tick(typed("o\n")...).Said(), script)
	}
	assert.Equal(t, "own", run(t, `ask "own";proc ask string $s;say $s;end`).Said())
}

func TestAPointerOrAGamepadAccepts(t *testing.T) {
	s := play(t, asksName).Tick(components.Click(160, 200)...).Tick(components.Click(100, 78)...)
	assert.Equal(t, "Yuki", asking(s))
	assert.Equal(t, "Who? Yuki <Yuki>", s.Tick(components.Click(280, 78)...).Until(200).Said())

	press := components.Event{Kind: components.ButtonDown, Button: components.ButtonJoystick + 2}
	assert.Equal(t, "Who? Yuki <Yuki>", play(t, asksName).Tick(press).Until(200).Said())
}

func TestSkipAndAutoStopAtTheField(t *testing.T) {
	s := play(t, "set-message-skip 1;set-auto-message 1;"+asksName).Until(5000)
	assert.Equal(t, "Yuki", asking(s.Tick(components.Tap(story.AutoKey)...)))
	assert.Equal(t, "Who? Yuki <Yuki>", s.Tick(pressEnter...).Until(5200).Said())
	assert.True(t, s.Script().Dialogue.Auto(), "the letter A switches nothing")
}

func TestASaveHoldsWhatIsTypedSoFar(t *testing.T) {
	s := play(t, asksName).Tick(typed("An\x0eか\x0f")...)
	loaded := s.Fork(play(t, asksName))
	assert.Equal(t, "Anか", asking(loaded))
	assert.Equal(t, s.Tick().Hash(), loaded.Tick().Hash())

	edited := s.Fork(play(t, asksName+`;say "New."`)).Tick().Tick()
	assert.Equal(t, "Yuki", asking(edited), "the page starts again")
	assert.Equal(t, s.Pages(), edited.Pages())
	assert.Contains(t, edited.Tick(typed("Bo\n")...).Said(), "<Bo>")
}

func TestARecordingTypes(t *testing.T) {
	replay, err := input.Parse("in.txt", strings.NewReader("maid-input 2\n5 type \"Bo\\x0e語\\x0f\\n\"\n9 end"))
	require.NoError(t, err)
	s := start(t, asksName, interpreter.Config{})
	require.NoError(t, s.Replay(replay))
	assert.Equal(t, "Who? Bo <Bo>", s.Until(150).Said())
}

func TestTheFieldLeavesTheCanvasWithTheBox(t *testing.T) {
	s := play(t, asksName)
	drawn := s.Pixel(280, 70)
	s.Prefer(settings.Preferences{settings.BoxAway: 1})
	assert.Zero(t, s.Tick().Pixel(280, 70))
	s.Prefer(settings.Preferences{})
	assert.Equal(t, drawn, s.Tick().Pixel(280, 70))
	assert.NotZero(t, drawn)
}

func TestAFieldLooksTheSameStraightAfterAChoice(t *testing.T) {
	assert.Equal(t, play(t, asksName).Hash(), play(t, twoWays+asksName).Tick(pressEnter...).Hash())
}
