package runner

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/world/plain"
	"example.com/maid/systems"
)

// storyLines join the model's graphics opcodes in the scripts that are cut. A new
// feature adds its own. Each ~ stands for a small number, and semicolons part lines.
var storyLines = []string{
	`text 0 "Ab~ c"`, `text 0 "語~"`, `display-furigana 0 "漢~" "kan"`, "newline 0", "page 0", "pause 0", "pause 0",
	"set-message-glyph-delay ~0", "set-message-fade 300", "set-auto-message ~", `draw-string 3 0 0 "~"`,
	"register-hotspot-callbacks 0 0 9 9 -1 -1 clicked; arm-hotspot-wait",
	"step-text-history $a $b -1; text 0 $b",

	`play-bgm "low.wav"`, "fade-bgm ~000 ~00", "toggle-bgm-pause", `play-voice "high.wav"`, "mute-next-voice",
	`sfx-load "high.wav" ~; sfx-start ~`, `sfx-load "low.wav" 1; sfx-start-loop 1`,
	`schedule-voice-playback-n "low.wav" ~ ~0 2`, "voice-is-playing $a; text 0 $a",

	"call outer", `call-script "called.maid"`, "random $a 99; text 0 $a", "concat $s $s ~; text 0 $s",
	"add $kept $kept 1; store-shared-profile-int $kept; load-shared-profile-int $kept; text 0 $kept",

	"create-polygon ~ $xs $ys $xs $alphas $alphas $xs $ys 3 0", "fade-polygon-color ~ 0 ~0 99 #ff8000",
	"swap-gfx-objects ~ ~", "sampling ~ ~",
	"set-polygon-texture ~ 0 ~", "queue-patterned-surface-transition 1 3 0 2 2 2 ~ 2 0 ~0",
	"queue-directional-blur-range-transition 2 4 0 3 0 0 ~ 30 0 ~0",
	"fade-surface-out-to-white ~ ~", "reveal-surface-striped ~ 20 1 ~", "mosaic-transition-surfaces 0 ~ 1",

	`play-movie-to-surface "film.mpg" ~ ~ ~0`, `play-movie-to-surface-at-position "film.mpg" ~ 6 0 900; wait`,
	`play-movie-mask-transition 1 3 0 3 -2 1 20 20 ~ "film.mpg" ~0 ~00`, "set-movie-playback-rate ~ ~50",
	"save-numbered-slot $a ~; text 0 $a", "load-numbered-slot-data-only $a ~; text 0 $a",
	"page 0; save-numbered-slot $a 9; sleep 40; random $a 2; add $a $a 8; load-numbered-slot-and-resume $b $a",
	"write-numbered-save-thumbnail $a 1 ~; load-numbered-save-thumbnail $a 1 2",
}

const storyStart = `string $s; float $xs[3] $ys[3]; int $alphas[3] $a $b; global int $kept 7
	continue-save-load-stack-restore
	mov $xs[1] 20; mov $ys[2] 20; copy-inline-int-array $alphas [255 128 30]; set-font-size 9`

const storyEnd = `exit
	outer:; call inner; sleep 30; ret
	inner:; text 0 "in"; sleep 30; ret
	clicked:; text 0 "clicked"; ret`

const calledScript = "mov $i 3\nagain:\ntext 0 $i\nsleep 20\nsub $i $i 1\njcc $i again -1"

// cutScript is a random script with its input.
type cutScript struct {
	text   string
	files  fstest.MapFS
	config Config
	events input.Recording
}

const storyTicks = 90

func newStory(t testing.TB, seed int) *cutScript {
	random := rand.New(rand.NewPCG(uint64(seed), 10))
	scene := newRandomScene(t, random)
	lines := []string{storyStart}
	for line := range strings.Lines(scene.text) {
		lines = append(lines, line)
		if random.IntN(3) == 0 {
			extra := storyLines[random.IntN(len(storyLines))]
			lines = append(lines, strings.ReplaceAll(extra, "~", fmt.Sprint(random.IntN(4))))
		}
	}
	s := &cutScript{
		text:   strings.ReplaceAll(strings.Join(append(lines, storyEnd), ";"), ";", "\n"),
		files:  scene.files,
		config: Config{Size: scene.size, Rules: []string{"scene", "age"}[seed%2], FPS: modelFPS},
	}
	s.files["called.maid"] = &fstest.MapFile{Data: []byte(calledScript)}
	film, err := os.ReadFile("../../asset/mpeg/testdata/small.mpg")
	require.NoError(t, err)
	s.files["film.mpg"] = &fstest.MapFile{Data: film}
	loop, err := os.ReadFile("../../asset/audio/testdata/loop.ogg")
	require.NoError(t, err)
	s.files["loop.ogg"] = &fstest.MapFile{Data: loop}
	s.files["low.wav"] = &fstest.MapFile{Data: gametest.Tone(200, 330)}
	s.files["high.wav"] = &fstest.MapFile{Data: gametest.Tone(900, 110)}

	presses := [][]components.Event{
		components.Tap(components.KeyEnter), components.Click(2, 2), components.Click(20, 2),
		{{Kind: components.KeyDown, Key: components.KeyBackspace}},
		{{Kind: components.KeyUp, Key: components.KeyBackspace}},
	}
	for tick := range storyTicks {
		if random.IntN(4) == 0 {
			s.events.Add(tick, presses[random.IntN(len(presses))]...)
		}
	}
	return s
}

// toldLines are for the scripts that have story statements.
var toldLines = []string{
	`say "Page ~."`, `say "Ann" "語~ and some more words, which take a second line or a second box"`, `tell "~"`,
	`choice "Well?"; option "a"; $n = $n + 1; option "b" if $n; say $n; option "c"; end`, `choice; option "~"; end`,
	`say ann "~"`, `choice ann "Well?"; option "a"; end`,
	`scene "back.png" fade ~0`, `show a "face.png" fade ~0`, `show b "face.png" at ~ ~`, `show a "back.png" at 9 ~ fade ~0`,
	`hide a fade ~0`, `translate-to b 0 ~0 9 9 0`, `$box.size = 8 + ~`, `$lit.picture = "face.png"`,
	"set-message-glyph-delay ~0", "set-auto-message ~", "set-read-message-skip ~", `play-voice "high.wav"`,
	`music "low.wav" fade ~0`, `music "high.wav" fade ~00`, `music none fade ~00`, `sound "high.wav"`,
	`say "~" voice "low.wav"`, `scene #~~0080 fade ~0`, `show a "face.png" at left`,
	`call-script "chapter.maid"`, "sleep ~0",
	`scene "back.png" wipe left ~00`, `scene #80~~00 wipe down ~0`, `show ann "face" at right fade ~00`,
	`music "loop.ogg"`, `ask $you "Who?"`, `ask $names[$n % 2] ann "And {$you}?"; say $names[0]`,
	`say ann "{i}A{/i}{w ~0} {漢|kan}{w} {color #ff8080}{$you}{/color}{br}{b}b{page}c{/b}"`,
	`choice "{b}So{/b}{page}?"; option "{i}{$you}{/i}"; end`,
}

// tellAStory puts one in the script's place.
func (s *cutScript) tellAStory(seed int) {
	random := rand.New(rand.NewPCG(uint64(seed), 13))
	lines := []string{`maid 2; keep int $n; keep string $you = "Bo"; string $names[2]; ` +
		`character ann "Ann {$n}" color #203080 pictures "{}.png"; ` +
		`proc tell string $text; say $text; end; show a "face.png"; show b "face.png"`}
	if seed%2 == 0 {
		lines = append(lines, `story "Cut"`) // so that a press ends a fade
	}
	for range 40 {
		lines = append(lines, strings.ReplaceAll(toldLines[random.IntN(len(toldLines))], "~", fmt.Sprint(random.IntN(4))))
	}
	s.text, s.config.Size = strings.ReplaceAll(strings.Join(lines, ";"), ";", "\n"), image.Pt(120, 90)
	s.files["chapter.maid"] = &fstest.MapFile{Data: []byte("maid 2\nhide b\nsay \"Chapter.\"")}
	for name, side := range map[string]int{"face.png": 30, "back.png": 100} {
		shade := func(x, y int) color.NRGBA { return color.NRGBA{uint8(side), uint8(2 * x), uint8(2 * y), 255} }
		s.files[name] = &fstest.MapFile{Data: gametest.Picture(picture.PNG, side, side, shade)}
	}
	s.events = input.Recording{}
	keys := []components.Key{components.KeyEnter, components.KeyEnter, components.KeyEnter, components.KeyArrowDown, story.SkipKey}
	for tick := range storyTicks {
		if random.IntN(2) == 0 {
			s.events.Add(tick, components.Tap(keys[random.IntN(len(keys))])...)
		} else {
			s.events.Add(tick, components.Event{Kind: components.TextInput, Rune: []rune("a{\\語\b")[random.IntN(5)]})
		}
	}
}

// start begins a run that shares nothing with any other, as in a new process.
func (s *cutScript) start(t testing.TB, random *rand.Rand, said *bytes.Buffer) *Runner {
	src, err := source.FromBytes(s.files, "story.maid", []byte(s.text), source.Options{})
	require.NoError(t, err, s.text)
	config, kernels := s.config, raster.Kernels()
	config.Workers, config.Kernel = 1+random.IntN(4), kernels[random.IntN(len(kernels))]
	config.Script = interpreter.Config{
		Interactive: true, Transcript: said,
		Warn: func(message string) { said.WriteString(message) },
	}
	config.Sound = true
	r, err := New(src, config)
	require.NoError(t, err)
	return r
}

// outcome is all that a tick gives.
type outcome struct {
	Hash, Said string
	Sound      []sound.Sample
	Pages      int
	Done       bool
}

// play runs a story, and lets disturb replace the run before each tick.
func (s *cutScript) play(t *testing.T, disturb func(r *Runner, fresh func() *Runner) *Runner) (ticks []outcome) {
	var said bytes.Buffer
	random := rand.New(rand.NewPCG(uint64(len(s.text)), 11))
	fresh := func() *Runner { return s.start(t, random, &said) }
	for r := fresh(); r.Ticks() < storyTicks; {
		if disturb != nil && random.IntN(7) == 0 {
			r = disturb(r, fresh)
		}
		said.Reset()
		require.NoError(t, r.Step(s.events.Events(r.Ticks())), s.text)
		ticks = append(ticks, outcome{r.Hash(), said.String(), slices.Clone(r.Sound()), r.Pages(), r.Done()})
	}
	return ticks
}

func checkStories(t *testing.T, disturb func(r *Runner, fresh func() *Runner) *Runner) {
	for seed := range *scripts / 10 {
		s := newStory(t, seed)
		if seed%3 == 2 {
			s.tellAStory(seed)
		}
		want := s.play(t, nil)
		got := s.play(t, disturb)
		for tick := range want {
			require.Equal(t, want[tick], got[tick], "seed %d, tick %d of\n%s", seed, tick, s.text)
		}
	}
}

func encode(t testing.TB, r *Runner) []byte {
	state, err := r.Snapshot()
	require.NoError(t, err)
	data, err := state.Encode()
	require.NoError(t, err)
	return data
}

func TestARunThatIsCutAndRestoredFromBytesGoesOnTheSame(t *testing.T) {
	checkStories(t, func(r *Runner, fresh func() *Runner) *Runner {
		state, err := snapshot.Decode(bytes.NewReader(encode(t, r)))
		require.NoError(t, err)
		restored := fresh()
		require.NoError(t, restored.Restore(state))
		require.Equal(t, r.Hash(), restored.Hash(), "the frame itself is restored")
		return restored
	})
}

func TestUndoneTicksLeaveNoTrace(t *testing.T) {
	checkStories(t, func(r *Runner, _ func() *Runner) *Runner {
		state, err := r.Snapshot()
		require.NoError(t, err)
		for range 2 { // a snapshot can be used again
			for range 4 {
				require.NoError(t, r.Step(components.Tap(components.KeyEnter)))
			}
			require.NoError(t, r.Restore(state))
		}
		return r
	})
}

func TestDroppingEveryCacheChangesNothing(t *testing.T) {
	checkStories(t, func(r *Runner, _ func() *Runner) *Runner {
		r.world.Host.Painter.SaveCanvas() // which takes in the changes so far
		r.Schedule = systems.NewSchedule(r.public)
		r.Script().Restored(nil)
		return r
	})
}

func TestEqualRunsStoreEqualBytes(t *testing.T) {
	s := newStory(t, 3)
	var files [][]byte
	for seed := range uint64(3) {
		r := s.start(t, rand.New(rand.NewPCG(seed, 12)), new(bytes.Buffer))
		require.NoError(t, r.Replay(&s.events))
		require.NoError(t, r.Seek(t.Context(), 40, nil))
		files = append(files, encode(t, r))
	}
	assert.Len(t, slices.CompactFunc(files, bytes.Equal), 1)
}

// FuzzRestore forges a snapshot's content under a good checksum.
func FuzzRestore(f *testing.F) { fuzzRestore(f, newStory(f, 2), "") }

// FuzzLoadEdited does the same for a story that has gained a line.
func FuzzLoadEdited(f *testing.F) {
	s := newStory(f, 2)
	s.tellAStory(2)
	fuzzRestore(f, s, "\nsay \"more\"")
}

func fuzzRestore(f *testing.F, s *cutScript, added string) {
	start := func(t testing.TB) *Runner {
		s.config.MaxObjects, s.config.MaxPixelBytes = 10_000, 16<<20
		return s.start(t, rand.New(rand.NewPCG(1, 1)), new(bytes.Buffer))
	}
	r := start(f)
	require.NoError(f, r.Replay(&s.events))
	for ticks := 5; ticks < storyTicks; ticks += 20 {
		require.NoError(f, r.Seek(f.Context(), ticks, nil))
		state, err := r.Snapshot()
		require.NoError(f, err)
		content, err := plain.Marshal(state)
		require.NoError(f, err)
		f.Add(content)
	}
	s.text += added
	f.Fuzz(func(t *testing.T, content []byte) {
		_, err := snapshot.Decode(bytes.NewReader(content))
		require.Error(t, err, "it has no signature")
		var state snapshot.Snapshot
		if plain.Unmarshal(content, &state) != nil || state.World == nil {
			return
		}
		r := start(t)
		before := r.Hash()
		if err := r.Restore(&state); err != nil {
			require.Equal(t, before, r.Hash())
			return
		}
		for i := 0; i < 3 && r.Step(components.Tap(components.KeyEnter)) == nil; i++ {
			require.NotEmpty(t, r.Hash())
		}
	})
}
