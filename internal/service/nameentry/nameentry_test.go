package nameentry_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/testkit/scenetest"
)

const asks = `set-string (local-string 0) "前";edit-fullwidth-string-dialog (local-string 0) "姫";` +
	`text 9 (local-string 0);pause 0;text 9 "on"`

func typed(text string) (events []components.Event) {
	for _, r := range text {
		events = append(events, components.Event{Kind: components.TextInput, Rune: r})
	}
	return events
}

// opened runs a listing up to its dialog, with a player at the keyboard.
func opened(t *testing.T, setUp string) *scenetest.Scene {
	s := scenetest.Start(t, scenetest.ListingHeader+setUp+asks, nil, runner.Config{})
	s.Attend()
	require.True(t, s.Until(50).Desktop().NameDialog.Open)
	return s
}

func TestWhatIsTypedBecomesTheName(t *testing.T) {
	for keys, want := range map[string]string{
		"一二三四五六七八\n":    "一二三四五六七八",
		"\n":            "姫",
		"\b\n":          "",
		"あい\bう\n":       "あう",
		"か\u3099\n":     "が",
		"あ\x1b":         "前",
		"ＡB\n\bＢ\n":     "ＡＢ",
		"あ\t\x00\nいう\n": "あ",
	} {
		s := opened(t, "").Tick(typed(keys)...)
		assert.False(t, s.Desktop().NameDialog.Open, "%q", keys)
		assert.Equal(t, want, s.Said(), "%q", keys)
	}
}

func TestARefusedNameLeavesTheDialogOpen(t *testing.T) {
	for name, want := range map[string]string{
		"一二三四五六七八九":             "too long",
		strings.Repeat("a", 17): "too long",
		"ＡB":                    "full-width characters only",
		"ｱ":                     "full-width characters only",
		"한":                     "CP932 has no character",
	} {
		s := opened(t, "").Tick(typed(name + "\n")...).Tick()
		assert.Contains(t, s.Desktop().NameDialog.Problem, want, name)
		assert.Len(t, s.Warnings, 1)
		assert.Empty(t, s.Said())
	}
}

func TestAGameSetsItsOwnLimit(t *testing.T) {
	const limit = `set-agerc-export 0 "_SetNameLenMax@20";mov (local-int 1) 12;` +
		"call-agerc-export 0 (local-int 0) (local-int 1) 1 (local-int 2) 0;"
	assert.Equal(t, "一二三四五六七八九", opened(t, limit).Tick(typed("一二三四五六七八九\n")...).Said())
	assert.True(t, opened(t, limit).Tick(typed("一二三四五六七八九十\n")...).Desktop().NameDialog.Open)
}

func TestTheKeyThatAcceptsTurnsNoPage(t *testing.T) {
	s := opened(t, "").Tick(typed("あ")...).Tick(components.Tap(components.KeyEnter)...)
	assert.Equal(t, "あ", s.Until(200).Said())
}

func TestARecordingCancelsUnlessItTypes(t *testing.T) {
	for lines, want := range map[string]string{"5 click": "前 on", `5 type "あ\n"`: "あ"} {
		replay, err := input.Parse("in.txt", strings.NewReader("maid-input 2\n"+lines+"\n9 end"))
		require.NoError(t, err)
		s := scenetest.Start(t, scenetest.ListingHeader+asks, nil, runner.Config{})
		require.NoError(t, s.Replay(replay))
		s.Attend() // a window changes nothing while a recording plays
		for s.Ticks() <= replay.Last {
			s.Tick()
		}
		assert.Equal(t, want, s.Said())
	}
	assert.Equal(t, "前 on", scenetest.Run(t, scenetest.ListingHeader+asks).Said())
}
