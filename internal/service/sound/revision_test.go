package sound_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/width"

	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// steady returns a sound whose samples all have one value, so that the mix shows levels.
func steady(value int16, millis int) []byte {
	samples := make([]int16, sound.Rate*millis/1000)
	for i := range samples {
		samples[i] = value
	}
	return gametest.WAV(sound.Rate, samples)
}

// gameOf returns a game of one script. Resource 1 is a voice of level 10000 and 2 one of 100,
// both of 200 ms. Resource 3, which is track 2, is music of level 1000 and 500 ms.
// The script has decimal numbers, $N for a global, and semicolons between its statements.
func gameOf(t *testing.T, revision int, script string, settings ...string) *source.Source {
	listing := strings.Replace(scenetest.ListingHeader, "4422", fmt.Sprint(revision), 1)
	for statement := range strings.SplitSeq(script+";sleep 9000", ";") {
		words := strings.Fields(statement)
		require.NotNil(t, opcode.Named(words[0]), words[0])
		listing += opcode.Named(words[0]).Listing
		for _, word := range words[1:] {
			var n int32
			_, err := fmt.Sscan(strings.TrimPrefix(word, "$"), &n)
			require.NoError(t, err)
			if word[0] == '$' {
				listing += fmt.Sprintf(" (global-int %x)", n)
			} else {
				listing += fmt.Sprintf(" %x", uint32(n))
			}
		}
		listing += "\n"
	}
	folder := gametest.Game{
		Files: []gametest.File{
			gametest.Placeholder,
			{Name: "LOUD.WAV", Data: steady(10000, 200)},
			{Name: "SOFT.WAV", Data: steady(100, 200)},
			{Name: "MUSIC.WAV", Data: steady(1000, 500)},
		},
		Tracks:   []uint32{3},
		Settings: settings,
	}.FS()
	src, err := source.FromBytes(folder, "test.txt", []byte(listing), source.Options{Game: "."})
	require.NoError(t, err)
	return src
}

// heard is the first sample of each tick of 10 ms.
type heard []sound.Sample

func hear(t *testing.T, src *source.Source) (h heard, said string) {
	var transcript strings.Builder
	script := interpreter.Config{Transcript: &transcript, Warn: func(w string) { t.Error(w) }}
	r, err := runner.New(src, runner.Config{FPS: scenetest.FPS, Sound: true, Script: script})
	require.NoError(t, err)
	for range 120 {
		require.NoError(t, r.Step(nil))
		h = append(h, r.Sound()[0])
	}
	return h, strings.Join(strings.Fields(width.Fold.String(transcript.String())), " ")
}

// levels are what the left side holds, by the time in milliseconds.
type levels map[int]int

func (h heard) check(t *testing.T, want levels) {
	for millis, level := range want {
		assert.InDelta(t, level, h[millis/10][0], 1, "at %d ms", millis)
	}
}

func TestVoicesAndMusicByRevision(t *testing.T) {
	const (
		background = "schedule-voice-playback-n 2 3 100 2"
		cue        = "set-bgm-track 2;fade-bgm 10000 200"
	)
	for _, c := range []struct {
		name     string
		revision int
		script   string
		want     levels
	}{
		{"three voices at once", 4450, "play-voice 1;play-voice-n 2 0 1;play-voice-n 2 0 2",
			levels{0: 10200, 200: 0}},
		{"a gain lasts for one sound", 4450, "set-audio-volume 0 8000;set-audio-volume 3 5000;" +
			"set-next-voice-gain 0 5000;play-voice 1;sleep 100;play-voice 1",
			levels{50: 690, 150: 2182}}, // the loudness of the levels 2000 and 4000
		{"a gain at once", 4450, "play-voice 1;sleep 50;set-voice-gain 0 2500;sleep 50;play-voice 1",
			levels{0: 10000, 50: 1000, 100: 10000}},
		{"a mute is for one voice and one sound", 4450, "mute-next-voice-n 1;play-voice-n 1 0 0;" +
			"sleep 300;play-voice-n 1 0 1;sleep 300;play-voice-n 1 0 1",
			levels{50: 10000, 350: 0, 650: 10000}},
		{"stopping drops the requests", 4450,
			"mute-next-voice-n 0;set-next-voice-gain 0 1;stop-voice 0;play-voice 1", levels{0: 10000}},
		{"stopping drops a delayed start", 4450,
			"schedule-voice-playback-n 1 0 100 1;stop-voice 1", levels{150: 0}},
		{"a delayed start drops a mute", 4445,
			"mute-next-voice;schedule-voice-playback 1 0 100;sleep 400;play-voice 1",
			levels{150: 10000, 450: 10000}},
		{"an early delayed start is muted", 4422,
			"mute-next-voice;schedule-voice-playback 1 1 100", levels{150: 0, 450: 0}},
		{"all voices stop", 4445, "play-voice-n 1 0 2;reset-message-voice-state", levels{0: 0}},
		{"a variant loops", 4450, "play-voice-n 1 2 0", levels{900: 10000}},
		{"only bit 0 loops a delayed start", 4450,
			"schedule-voice-playback-n 1 2 0 0;schedule-voice-playback-n 2 1 0 1",
			levels{100: 10100, 900: 100}},
		{"the pan lasts", 4450, "set-voice-pan 0 600;play-voice 1", levels{0: 5012}},
		{"the pan is reset", 4445, "set-voice-pan 0 600;play-voice 1", levels{0: 10000}},
		{"a background voice gives way", 4450, background + ";sleep 400;play-voice 1",
			levels{90: 0, 100: 100, 390: 100, 400: 10000, 600: 0, 690: 0, 700: 100}},
		{"a background voice waits to start", 4450, "play-voice 1;" + background,
			levels{150: 10000, 290: 0, 300: 100}},
		{"a background voice leaves the music", 4450, "play-bgm 2;" + background, levels{200: 1100}},
		{"any other voice lowers it", 4450, "play-bgm 2;play-voice-n 2 0 2", levels{100: 600}},

		{"a fade starts a chosen track", 4450, "stop-bgm;restart-bgm-loop 0;set-bgm-track 2;sleep 100;" +
			"fade-bgm 10000 200", levels{50: 0, 200: 500, 900: 1000}},
		{"once, if the last start was", 4450, "restart-bgm-once 0;" + cue, levels{100: 500, 600: 0}},
		{"a pause keeps the place", 4438,
			"restart-bgm-once 2;sleep 100;toggle-bgm-pause;sleep 300;toggle-bgm-pause",
			levels{100: 0, 400: 1000, 790: 1000, 800: 0}},
		{"a start ends a pause", 4438, "play-bgm 2;toggle-bgm-pause;restart-bgm-loop 0", levels{0: 1000}},
		{"a track of a group", 4450, "reset-track-group $0 2;add-group-track $0 2 3;play-bgm $0",
			levels{900: 1000}},
		{"a track of no group", 4450, "play-bgm 16777218", levels{0: 0}},
		{"a track started once is left", 4424, "restart-bgm-once 2;play-bgm 2", levels{900: 0}},
		{"a track started once now loops", 4433, "restart-bgm-once 2;play-bgm 2", levels{900: 1000}},
	} {
		t.Run(c.name, func(t *testing.T) {
			h, _ := hear(t, gameOf(t, c.revision, c.script))
			h.check(t, c.want)
		})
	}
}

func TestWhereAFadeStartsWhileAnotherRuns(t *testing.T) {
	const script = "play-bgm 2;fade-bgm 2000 200;sleep 100;fade-bgm 5000 500"
	for setting, level := range map[string]int{"0": 1000, "1": 600, "2": 200} {
		h, _ := hear(t, gameOf(t, 4443, script, "TRANSFERMUSICVOLUME", setting))
		h.check(t, levels{100: level, 600: 500})
		h, _ = hear(t, gameOf(t, 4438, script, "TRANSFERMUSICVOLUME", setting))
		h.check(t, levels{100: 200})
	}
}

func TestAPanTakesDecibelsOffTheFarSide(t *testing.T) {
	for _, pan := range []int{600, -600, 1, 2000, -4321, 10000, 99999} {
		h, _ := hear(t, gameOf(t, 4450, fmt.Sprintf("set-voice-pan 1 %d;play-voice-n 1 0 1", pan)))
		far, near := h[0][0], h[0][1]
		if pan < 0 {
			far, near = near, far
		}
		assert.EqualValues(t, 10000, near)
		assert.InDelta(t, 10000*math.Pow(10, -math.Abs(float64(pan))/2000), far, 1.1, "pan %d", pan)
	}
}

func TestAnswers(t *testing.T) {
	const say = ";show-text 0 $0;"
	for _, c := range []struct {
		revision     int
		script, want string
	}{
		{4450, "reset-track-group $0 1" + say + "add-group-track $0 1 3" + say + "add-group-track $0 1 3",
			fmt.Sprint(0, 0x01000001, 0x01000002)},
		{4450, "reset-track-group $0 3" + say + "reset-track-group $0 2" + say + "reset-track-group $0 -1",
			"2 0 -1"},
		{4450, "add-group-track $0 1 3", "-1"},
		{4450, "reset-track-group $0 1;add-group-track $0 1 0;add-group-track $0 1 3", "1"},
		{4422, "play-bgm 2;fade-bgm 0 500;get-current-bgm-track $0", "2"},
		{4424, "play-bgm 2;fade-bgm 0 500;get-current-bgm-track $0", "0"},
		{4450, "set-bgm-track 2;sleep 50;get-current-bgm-track $0", "2"},
		{4445, "play-voice-n 1 0 2;voice-is-playing $0" + say + "get-sound-channel-playing $0 14", "1 1"},
		{4443, "play-voice-n 1 0 2;voice-is-playing $0", "0"},
		{4450, "schedule-voice-playback-n 2 3 0 2;sleep 50;voice-is-playing $0", "0"},
	} {
		_, said := hear(t, gameOf(t, c.revision, c.script+strings.TrimSuffix(say, ";")))
		assert.Equal(t, c.want, said, c.script)
	}
}
