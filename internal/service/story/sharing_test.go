package story_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/scenetest"
)

func TestACalledScriptSharesTheLookAndThePictures(t *testing.T) {
	const caller = `$box.color = #00ff00;$box.alpha = 255;show ann "blue";call-script "p";`
	assert.Equal(t, green, startFiles(t, caller+`|p|say "a"`).Finish().Pixel(160, 225))
	assert.Equal(t, "2", startFiles(t, caller+`say $box.lines|p|$box.lines = 2`).Finish().Said())
	assert.Equal(t, red, startFiles(t, `$box.picture = "red";call-script "in/p"|in/p|say "a"`).Finish().Pixel(160, 225))
	assert.Empty(t, startFiles(t, caller+`hide ann|p|show ann "red"`).Finish().Places())
	assert.Empty(t, startFiles(t, caller+`|p|color ann 0 9 #000000;hide ann`).Finish().Places())
}

func TestAPictureGoesWhereItIsShown(t *testing.T) {
	const moved = `show a "red" at 10 10;translate-to a 0 100 200 0 0;`
	for _, script := range []string{moved + `wait;show a "red" at 10 10`, moved + `show a "red" at 10 10;sleep 200`} {
		assert.Equal(t, red, run(t, script).Pixel(15, 15), script)
	}
	odd := scenetest.Files{"a": plain(red, 20, 20), "b": plain(red, 61, 90)}
	for script, want := range map[string]image.Point{
		`show p "a";show p "b"`:                     {129, 150},
		`show p "a";show p "b";show p "a"`:          {150, 220},
		`show p "a" at 5 6;show p "b"`:              {5, 6},
		`show p "a";position p 50 220 0;show p "b"`: {29, 150},
	} {
		s := scenetest.Start(t, "maid 2;screen 320 240;"+script, odd, runner.Config{}).Finish()
		assert.Equal(t, []image.Point{want}, s.Places(), script)
	}
}

func TestAStoryKeepsClearOfGoAndItsCamera(t *testing.T) {
	s := play(t, `scene "blue";show a "red";say "Ann" "a";`+menu).Tick(components.Tap(components.KeyEnter)...).Until(100)
	w, before := s.World(), s.Pixel(160, 225)
	for h := range w.All() {
		shown, _ := w.Surface.Get(h)
		assert.False(t, shown.Slot.Valid(), "object %d has slot %d", h, shown.Slot)
		assert.True(t, components.Layer(-1).Range().First < h && h < components.Layer(0).Range().First, h)
	}
	button := s.Places()[4].Add(image.Pt(20, 4))
	lit := s.Pixel(button.X, button.Y)
	w.Spawn(-1, components.Transform{X: 2000, Y: 2000}, components.Focus{})
	assert.Equal(t, lit, s.Tick().Pixel(button.X, button.Y))
	assert.NotZero(t, s.Pixel(160, 225))
	assert.NotEqual(t, before, s.Pixel(160, 225), "the pictures behind the box have moved")
}

func TestOnlyReadPagesAreSkippedAsRead(t *testing.T) {
	const tell = `set-read-message-skip 1;proc tell string $t;say $t;end;`
	enter := components.Tap(components.KeyEnter)
	assert.Equal(t, "a b", play(t, tell+`say "a";say "b";say "c"`).Tick(enter...).Until(500).Said())
	assert.Equal(t, "a b", play(t, tell+`tell "a";tell "b";tell "c"`).Tick(enter...).Until(500).Said())

	keep := runner.Options{Attended: true, Keep: runner.Keep{Home: t.TempDir()}}
	read := func(script string) *scenetest.Scene {
		source := scenetest.Source(t, "maid 2;set-message-glyph-delay 0;"+tell+script)
		return scenetest.StartWith(t, source, runner.Config{}, keep).Until(100)
	}
	first := read(`say "a";say "b";say "c"`)
	start, err := first.Snapshot()
	require.NoError(t, err)
	require.NoError(t, first.Tick(enter...).Tick().Resume(runner.Saved{State: start}))
	assert.Equal(t, "a b b", first.Tick(enter...).Until(300).Said())
	require.NoError(t, first.Close())
	later := read(`say "a";say "new";say "b"`)
	assert.Equal(t, "a new", later.Said(), "the marks outlast the run, a load and an edit")
	require.NoError(t, later.Close())
}

func TestANumberedSaveGoesOnAtItsPage(t *testing.T) {
	keep := runner.Options{Keep: runner.Keep{Saves: t.TempDir()}}
	const whole = `maid 2;global int $gold 0;int $status;continue-save-load-stack-restore;` +
		`load-numbered-slot-and-resume $status 1;say "one";$gold = 30;say "two {$gold}";save-numbered-slot $status 1`
	for _, want := range []string{"one two 30", "two 30"} {
		s := scenetest.StartWith(t, scenetest.Source(t, whole), runner.Config{}, keep).Finish()
		assert.Equal(t, want, s.Said())
		require.NoError(t, s.Close())
	}
	s := start(t, `int $status;continue-save-load-stack-restore;show a "red";save-numbered-slot $status 1;say $status`,
		interpreter.Config{}).Finish()
	assert.Equal(t, "1", s.Said())
	assert.Regexp(t, `^test.maid:6:1: .*not saved.*pictures`, s.Warnings[0])
}

func TestAPageThatStandsStillAllocatesNothing(t *testing.T) {
	for _, script := range []string{`scene "blue";show a "red";say "Ann" "Hello."`, menu} {
		s := play(t, script)
		assert.Zero(t, testing.AllocsPerRun(300, func() { _ = s.Step(nil) }), script)
	}
}

func TestTheStoryLine(t *testing.T) {
	for script, want := range map[string][2]string{
		`story "The Lake"`:                   {"The Lake", "The Lake"},
		`const T "Lake";story T id "v1"`:     {"Lake", "v1"},
		`story "x";proc story string $s;end`: {},
	} {
		title := scenetest.Source(t, "maid 2;"+script).Entry().Title
		assert.Equal(t, want, [2]string{title.Name, title.ID}, script)
	}
}
