package story_test

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/testkit/scenetest"
)

const paced = `character ann "{i}Ann{/i}" color #ff0000;say ann "a{w 50}b{w}{b}c{w 30}{w}d{page}e{w}";` +
	`choice "f{w}g{w 20}h";option "i";end;`

func telling(s *scenetest.Scene) story.Telling { return s.Script().Story.Telling() }

// boxes returns what the box has held, with its forms written as a script has them.
func boxes(s *scenetest.Scene) (texts []string) {
	forms := strings.NewReplacer("\ufdd0", "{", "\ufdd1", "}")
	for _, r := range s.Script().History.Records {
		if r.Kind == history.Text {
			texts = append(texts, forms.Replace(r.Text))
		}
	}
	return texts
}

func TestWhatBreaksALineOrAPage(t *testing.T) {
	const tell = `proc tell string $s;say "{$s}.";end;`
	for text, want := range map[string][]string{
		`a\nb{br}c`:           {"a\nb\nc."},
		`C:\\new \d\\\n`:      {"C:\\new \\d\\\n."},
		`{i}a{/i}. {page} b`:  {"{i}a{/i}.", "b."},
		`1{br}2{br}3{br}4\n5`: {"1\n2\n3", "4\n5."},
	} {
		assert.Equal(t, want, boxes(run(t, tell+`tell "`+text+`"`)), text)
	}
	assert.Equal(t, "A n a b 姫 c", run(t, `say "{b}A{/b}\nn" "{i}a\nb{w}{page}{姫|ひめ}{br}c"`).Said())
}

func TestWhatAReaderTypesIsShownAsItIs(t *testing.T) {
	for _, typed := range []string{`a\nb`, `{i}a{br}`, `\\n`} {
		assert.Equal(t, typed, story.Shown(story.Typed(typed)))
	}
	assert.Equal(t, `\now`, story.Shown(story.Typed(`\`)+"now"))
	assert.Equal(t, "page", story.Shown(story.Typed(markup.Page)))
}

func TestAPauseHoldsTheTextUntilItsTimeOrAClick(t *testing.T) {
	const script = `say "ab{w 400}cd{w 400}e{w}f"`
	s := play(t, script)
	for _, c := range [][2]int{{390, 2}, {400, 4}, {790, 4}, {800, 5}, {5000, 5}} {
		assert.Equal(t, c[1], telling(s.Until(c[0])).Shown, "at %d ms", c[0])
	}
	rushed := telling(play(t, script).Tick(pressEnter...))
	assert.Equal(t, 5, rushed.Shown)
	assert.True(t, rushed.Waits)
	assert.Equal(t, "abcdef on", play(t, "set-message-skip 1;"+script+`;say "on"`).Said())
}

func TestAWaitGoesOnInTheSameBox(t *testing.T) {
	s := play(t, `say "ab{w}cd{w}";say "on"`)
	first, waiting := telling(s), s.Hash()
	assert.Equal(t, []any{2, 4, true}, []any{first.Shown, first.Steps, first.Waits})
	assert.Equal(t, play(t, `say "ab"`).Hash(), waiting, "it has the arrow, and none of what follows")
	assert.Equal(t, play(t, `say "abcd"`).Hash(), s.Tick(pressEnter...).Tick().Hash())
	assert.Equal(t, "abcd on", s.Tick(pressEnter...).Said())
	assert.Len(t, boxes(s), 2)
}

func TestAutoCountsOnlyTheTextSinceTheLastWait(t *testing.T) {
	ticks := func(text string) int { return play(t, `set-auto-message 1;say "`+text+`"`).Finish().Ticks() }
	assert.Equal(t, ticks("one{page}three"), ticks("one{w}three"))
}

func TestAMarkedPageSurvivesACutAtAnyTick(t *testing.T) {
	whole := start(t, paced, interpreter.Config{})
	var frames []any
	var forks []*scenetest.Scene
	for !whole.Done() {
		forks = append(forks, whole.Fork(start(t, paced, interpreter.Config{})))
		frames = append(frames, whole.Tick().Hash())
	}
	assert.Equal(t, 6, whole.Pages())
	for cut, s := range forks {
		for tick, want := range frames[cut:] {
			require.Equal(t, want, s.Tick().Hash(), "%d ticks after the cut at %d", tick, cut)
		}
		require.Equal(t, whole.Script().History.Records, s.Script().History.Records)
	}
}

func TestAMarkedPageGoesOnInAnEditedStory(t *testing.T) {
	whole := startFiles(t, paced+`say "y"`).Finish()
	for s := startFiles(t, paced+`say "x"`).Tick(); !strings.HasSuffix(s.Said(), "x"); s.Tick() {
		loaded := s.Fork(startFiles(t, paced+`say "y"`)).Finish()
		require.Equal(t, boxes(whole), boxes(loaded), "tick %d", s.Ticks())
		require.Equal(t, whole.Pages(), loaded.Pages(), "tick %d", s.Ticks())
	}
}

func TestALineWithOtherMarkupIsTheSameLine(t *testing.T) {
	s := readTo(startFiles(t, `say "No.";say "No, no.";say "Not 姫.";say "Now."`), "Not")
	loaded := s.Fork(start(t, `say "New.";say "{b}No{/b}.";say "No,{w 9}{br}no.";say "Not so.";`+
		`say "{color #ff0000}{i}Not{/i}{/color}\n{姫|ひめ}.";say "Now."`, interpreter.Config{})).Finish()
	assert.Equal(t, "Not 姫. Now.", loaded.Said())
	assert.Empty(t, loaded.Warnings)
}

func TestARollbackComesBackToAWait(t *testing.T) {
	s := start(t, "set-message-glyph-delay 0;"+paced, interpreter.Config{Interactive: true})
	s.KeepPast()
	require.Equal(t, 2, s.Until(200).Tick(pressEnter...).Until(400).Pages())
	frame, told := s.Hash(), telling(s)
	require.Equal(t, 4, s.Tick(pressEnter...).Until(600).Tick(pressEnter...).Until(800).Pages())
	require.NoError(t, s.BackToPage(t.Context(), 2))
	assert.Equal(t, told, telling(s))
	assert.Equal(t, frame, s.Hash())
}

func TestAWaitGoesOnAfterACallbackHasToldAPage(t *testing.T) {
	s := play(t, `register-hotspot-callbacks 9 9 9 9 -1 -1 aside;arm-hotspot-wait;say "ab{w}cd";exit;aside:;say "Oh.";ret`)
	s.Tick(components.Click(10, 10)...).Tick().Tick(pressEnter...).Tick().Tick(pressEnter...).Tick()
	assert.Equal(t, play(t, `say "abcd"`).Hash(), s.Hash())
}

func TestTheHistoryHasTheSpeakersColourAndTheVoice(t *testing.T) {
	s := listen(t, `character ann "Ann" color #ff0000;set-message-skip 1;say ann "a{page}b" voice "short";say "Bo" "c"`)
	var kinds []history.Kind
	records := s.Finish().Script().History.Records
	for _, r := range records {
		kinds = append(kinds, r.Kind)
	}
	const speaker, text = history.Speaker, history.Text
	require.Equal(t, []history.Kind{speaker, text, history.Voice, speaker, text, speaker, text}, kinds)
	assert.Equal(t, "short", records[2].Voice.File.Name)
	assert.Equal(t, []components.RGB{red, 0}, []components.RGB{records[3].Ink.Color, records[5].Ink.Color})
}

func TestTextBesideTheCanvasKeepsItsPace(t *testing.T) {
	const script = `story "T";say "Ann" "a{w 50}b{w}c{page}d"`
	boxed, beside := start(t, script, interpreter.Config{}), start(t, script, interpreter.Config{})
	beside.Prefer(settings.Preferences{settings.BoxAway: 1})
	for !boxed.Done() {
		require.Equal(t, telling(boxed.Tick()), telling(beside.Tick()))
		require.Empty(t, beside.Places())

		back := beside.Fork(start(t, script, interpreter.Config{}))
		back.Script().Dialogue.Settings.Reading.Switch(settings.BoxAway, false)
		require.NoError(t, back.Script().Story.Redraw(service.Caller{}))
		if !boxed.Done() {
			require.Equal(t, boxed.Fork(start(t, script, interpreter.Config{})).Tick().Hash(), back.Tick().Hash())
		}
	}
	assert.Equal(t, boxed.Script().History.Records, beside.Script().History.Records)
}

func TestALineHoldsAtMostAbout65Letters(t *testing.T) {
	const prose = "The lanterns went out one by one, and we sat on the shore until the lake was as dark as the hills."
	for _, size := range []image.Point{{800, 600}, {1280, 720}, {1920, 1080}, {2560, 1080}} {
		s := scenetest.Start(t, `maid 2;$box.lines = 1;say "`+prose+`"`, nil, runner.Config{Size: size}).Tick()
		assert.InDelta(t, 62, len(telling(s).Text), 6, size)
	}
}
