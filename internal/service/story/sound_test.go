package story_test

import (
	"image"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

func listen(t *testing.T, script string) *scenetest.Scene {
	tones := scenetest.Files{"a": gametest.Tone(400, 1000), "b": gametest.Tone(400, 1000), "short": gametest.Tone(400, 100)}
	c := runner.Config{Sound: true, Size: image.Pt(80, 60), Script: interpreter.Config{Interactive: true}}
	return scenetest.Start(t, "maid 2;set-message-glyph-delay 0;"+script, tones, c)
}

// peakAt returns the loudest sample of the tick at a time.
func peakAt(s *scenetest.Scene, millis int) (peak float64) {
	for _, sample := range s.Until(millis).Sound() {
		peak = max(peak, float64(sample[0]))
	}
	return peak
}

func TestMusicCrossesOverAndSoundsOverlap(t *testing.T) {
	full := peakAt(listen(t, `music "a"`), 100)
	assert.Positive(t, full)
	for script, shares := range map[string][3]float64{ // at 50, 500 and 1500 ms
		`music "a"`:                                {1, 1, 1},
		`music "a" fade 1000`:                      {0.05, 0.5, 1},
		`music "a";music none fade 1000`:           {0.95, 0.5, 0},
		`music "a";music "b" fade 1000`:            {1, 1, 1},
		`music "a";music "a" fade 1000;music none`: {0, 0, 0},
		`sound "a"`:                                {1, 1, 0},
		`sound "a";sound "short"`:                  {min(2, 32767/full), 1, 0},
		`set-message-skip 1;sound "a"`:             {0, 0, 0},
		`const none "a";music none`:                {1, 1, 1},
	} {
		s := listen(t, script)
		for i, millis := range []int{50, 500, 1500} {
			assert.InDelta(t, shares[i], peakAt(s, millis)/full, 0.03, "%s at %d", script, millis)
		}
	}
}

func TestAVoiceEndsWithItsPageAndTheMusicComesBack(t *testing.T) {
	full := peakAt(listen(t, `music "a"`), 100)
	s := listen(t, `say "Ann" "one" voice "a";say "two"`)
	assert.InDelta(t, full, peakAt(s, 100), full/50)
	assert.Zero(t, peakAt(s.Tick(components.Tap(components.KeyEnter)...), 200))
	for _, line := range []string{`say "one" voice "short"`, `play-voice "short";say "one"`} {
		assert.InDelta(t, full, peakAt(listen(t, `music "a";`+line), 500), full/50, line)
	}
}

func TestAScriptsOwnNamesWinOverNewWords(t *testing.T) {
	assert.Equal(t, "3 x", run(t, `music 3;sound "x";proc music $n;say $n;end;proc sound string $s;say $s;end`).Said())
	assert.Equal(t, "b", startFiles(t, `include "p";story|p|proc story;say "b";end`).Finish().Said())
	assert.Equal(t, "Ann v", run(t, `const voice "v";say "Ann" voice`).Said())
	assert.Equal(t, []image.Point{{7, 9}}, run(t, `const left 7;show a "red" at left 9`).Places())
}

func TestStaging(t *testing.T) {
	for script, want := range map[string]image.Point{
		`show a "red" at left`:                      {70, 220},
		`show a "red" at center fade 20`:            {150, 220},
		`show a "red" at 1 1;show a "red" at right`: {230, 220},
		`show a "red" at right;show a "blue"`:       {80, 0},
	} {
		assert.Equal(t, []image.Point{want}, run(t, script).Places(), script)
	}
	for script, want := range map[string]components.RGB{
		`scene "blue";show a "red";scene #00ff00 fade 30`: green,
		`scene #00ff00;scene "red"`:                       0,
		`scene "blue";scene #000000`:                      0,
	} {
		assert.Equal(t, want, run(t, script).Pixel(319, 239), script)
	}
}

func TestOnlyAStorysMusicAndASoundComponentFollowLoopTags(t *testing.T) {
	tracks := scenetest.Files{} // each is silent for the first half of its 500 ms
	for _, name := range []string{"loop.ogg", "bad-loop.ogg"} {
		var err error
		tracks[name], err = os.ReadFile("../../asset/audio/testdata/" + name)
		require.NoError(t, err)
	}
	play := func(script string) *scenetest.Scene {
		return scenetest.Start(t, "maid 2;"+script+";sleep 900", tracks, runner.Config{Sound: true, Size: image.Pt(8, 6)})
	}
	const loud = 10_000.0
	assert.Greater(t, peakAt(play(`music "loop.ogg"`), 600), loud)
	assert.Less(t, peakAt(play(`play-bgm "loop.ogg"`), 600), loud)

	const reloaded = `;int $status;save-numbered-slot $status 1;stop-bgm;load-numbered-slot-data-only $status 1`
	assert.Greater(t, peakAt(play(`music "loop.ogg"`+reloaded), 600), loud)
	assert.Less(t, peakAt(play(`play-bgm "loop.ogg"`+reloaded), 600), loud)

	s := play("")
	s.World().Spawn(0, components.Sound{File: "loop.ogg", Loop: true})
	assert.Greater(t, peakAt(s, 600), loud)

	s = play(`music "bad-loop.ogg";music none;music "bad-loop.ogg"`)
	assert.Less(t, peakAt(s, 600), loud)
	require.Len(t, s.Warnings, 1)
	assert.Contains(t, s.Warnings[0], `bad-loop.ogg: the tag LOOPSTART="soon" is ignored`)
}
