package sound_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

const music, effect, voice = 440, 1000, 1700 // pitches

var files = scenetest.Files{
	"BGM002.OGG": gametest.OggTone,
	"effect.wav": gametest.Tone(effect, 200),
	"voice.wav":  gametest.Tone(voice, 200),
}

// mix is the left channel of two seconds of a script.
type mix []int16

func listen(t *testing.T, script string) (m mix) {
	s := scenetest.Start(t, script, files, runner.Config{Sound: true})
	for range 2 * scenetest.FPS {
		for _, sample := range s.Tick().Sound() {
			m = append(m, sample[0])
		}
	}
	require.Len(t, m, 2*sound.Rate)
	return m
}

// level returns the share of a tone that sounds in the 100 ms from a time on.
func (m mix) level(hertz, millis int) float64 {
	return gametest.Level(m[millis*sound.Rate/1000:][:sound.Rate/10], sound.Rate, hertz) / gametest.ToneLevel
}

func TestWhatSoundsWhen(t *testing.T) {
	const load = `sfx-load "effect.wav" 3;`
	for _, c := range []struct {
		script string
		hertz  int
		levels map[int]float64
	}{
		{"play-bgm 2", music, map[int]float64{100: 1, 1700: 1}},
		{"restart-bgm-once 2", music, map[int]float64{100: 1, 600: 0}},
		{"play-bgm 2;sleep 300;stop-bgm", music, map[int]float64{100: 1, 300: 0}},
		{"play-bgm 2;fade-bgm 0 400", music, map[int]float64{150: 0.5, 400: 0}},
		{"set-audio-volume 0 5000;set-audio-volume 1 5000;play-bgm 2", music, map[int]float64{100: 0.1}},
		{"set-audio-route-enabled 1 0;play-bgm 2", music, map[int]float64{100: 0}},
		{`play-bgm 2;play-voice "voice.wav";arm-voice-duck-release`, music, map[int]float64{100: 0.5, 1100: 1}},
		{load + "sleep 100;sfx-start 3", effect, map[int]float64{0: 0, 150: 1, 300: 0}},
		{load + "sfx-start-loop 3;sleep 1000;sfx-release 3", effect, map[int]float64{850: 1, 1000: 0}},
		{load + "schedule-sfx-start 3 0 500", effect, map[int]float64{400: 0, 550: 1}},
		{`play-voice "voice.wav";sleep 100;reset-message-voice-state`, voice, map[int]float64{0: 1, 100: 0}},
		{`mute-next-voice;play-voice "voice.wav"`, voice, map[int]float64{50: 0}},
	} {
		m := listen(t, c.script)
		for millis, want := range c.levels {
			assert.InDelta(t, want, m.level(c.hertz, millis), 0.06, "%s at %d ms", c.script, millis)
		}
	}
}

func TestAScriptGetsTheSameAnswersMixedOrNot(t *testing.T) {
	const script = `play-voice "voice.wav";restart-bgm-once 2;` +
		"a:;sleep 1;voice-is-playing $on;jcc $on a -1;get-monotonic-time-ms $t;text 9 $t;" +
		"b:;sleep 1;get-sound-channel-playing $on 11;jcc $on b -1;get-monotonic-time-ms $t;text 9 $t"
	for _, mixed := range []bool{false, true} {
		config := runner.Config{Sound: mixed}
		assert.Equal(t, "200 500", scenetest.Start(t, script, files, config).Finish().Said())
	}
}

func TestASoundThatIsCutShortIsRefusedByNameOrPlaysWithAWarning(t *testing.T) {
	const waveHeader, oneSample = 44, 2
	const twoPackets = 3515 // with the headers. Vorbis gives its first samples where two overlap
	wave := gametest.Tone(effect, 20)
	for _, c := range []struct {
		whole []byte
		least int // of the bytes that hold some sound
	}{{gametest.OggTone, twoPackets}, {wave, waveHeader + oneSample}} {
		for length := 0; length < len(c.whole); length += 1 + length/8 {
			cut := scenetest.Files{"cut.snd": c.whole[:length]}
			s := scenetest.Start(t, `play-voice "cut.snd";sleep 50`, cut, runner.Config{Sound: true})
			if length < c.least {
				assert.ErrorContains(t, s.Step(nil), "cut.snd", "%d of %d bytes", length, len(c.whole))
				continue
			}
			warnings := s.Finish().Warnings
			require.Len(t, warnings, 1)
			assert.Regexp(t, "cut.snd: the sound ends early: .*cut short", warnings[0])
		}
	}
}
