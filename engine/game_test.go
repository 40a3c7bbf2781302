package engine_test

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func gameFiles() fstest.MapFS {
	ramp := make([]int16, 2000)
	for i := range ramp {
		ramp[i] = int16(i)
	}
	return fstest.MapFS{"ramp.wav": waveFile(ramp), "mono.ttf": {Data: gomono.TTF}}
}

type fidget struct {
	Random  rand.PCG
	Handles [6]components.Handle
}

// Update does something to the text, sound, time or depth, by chance and by the input.
func (f *fidget) Update(w *ecs.World) error {
	random := rand.New(&f.Random)
	h, in := &f.Handles[random.IntN(len(f.Handles))], w.Input()
	switch random.IntN(8) {
	case 0:
		w.Erase(*h)
		*h = w.Spawn(components.Layer(random.IntN(3)-1), components.Transform{Y: float32(random.IntN(60))})
	case 1, 2:
		w.Text.Set(*h, components.Text{
			String: fmt.Sprint(w.Now(), in.Held(components.KeyA), in.Pointer(), in.Axis(0)),
			Size:   8 + random.Int32N(20), Outline: random.Int32N(3), Font: []string{"", "mono.ttf"}[random.IntN(2)],
		})
	case 3:
		w.Text.Remove(*h)
	case 4:
		w.Sound.Set(*h, components.Sound{File: "ramp.wav", Pan: in.Axis(0), Loop: in.Held(components.KeyA)})
	case 5:
		w.SetSpeed(float32(random.IntN(5)) / 3)
	case 6:
		w.Fade.Set(*h, components.Fade{Timing: components.Timing{Duration: 90}, To: 0x80ff00ff})
	case 7:
		*h = w.Restack(*h, 0)
	}
	return nil
}

func fidgeting(transparent bool) *engine.Engine {
	e := newEngine(engine.Config{Size: image.Pt(120, 80), Files: gameFiles(), Sound: true, Transparent: transparent})
	e.AddSystem("fidget", ecs.Resource[fidget](e.World()))
	return e
}

func TestAGameReplaysAlikeWhenCutAtEveryTick(t *testing.T) {
	for _, transparent := range []bool{false, true} {
		played := fidgeting(transparent)
		recording := played.Record()
		var outcomes []string
		for tick := range 70 {
			played.Feed([]components.Event{
				{Kind: components.KeyDown, Key: components.KeyA},
				{Kind: components.PointerMove, X: int32(tick)},
				{Kind: components.AxisMove, Tilt: int16(100 * tick)},
				{Kind: components.KeyUp, Key: components.KeyA},
				{},
			}[tick%5])
			require.NoError(t, played.Step())
			outcomes = append(outcomes, fmt.Sprint(played.Hash(), played.Sound()))
		}
		cut := fidgeting(transparent)
		for tick, want := range outcomes {
			file := bytesOf(t, cut)
			cut = fidgeting(transparent)
			require.NoError(t, restoreBytes(cut, file))
			require.NoError(t, cut.Replay(recording))
			require.NoError(t, cut.Step())
			require.True(t, want == fmt.Sprint(cut.Hash(), cut.Sound()), "tick %d", tick)
		}
		assert.True(t, cut.Done())
	}
}

func TestARestoreTakesARecordingBack(t *testing.T) {
	e := fidgeting(false)
	recording := e.Record()
	stepTimes(t, e, 3)
	before := bytesOf(t, e)
	e.Feed(components.Tap(components.KeyA)...)
	stepTimes(t, e, 3)
	require.NoError(t, restoreBytes(e, before))
	text, err := recording.MarshalText()
	require.NoError(t, err)
	assert.True(t, strings.HasSuffix(string(text), "\n\n2 end\n"), "%s", text)
	assert.ErrorContains(t, newEngine(engine.Config{}).Replay(recording), "size (120,80)")
}

func TestATextLooksTheSameWhateverCameBefore(t *testing.T) {
	want := components.Text{String: "Ågy\nline two", Outline: 2, OutlineColor: 0xff, Align: components.AlignRight}
	pose := components.Pose{Scale: components.Vector{X: 1.7, Y: 1.7, Z: 1}}
	fresh, used := newEngine(engine.Config{}), newEngine(engine.Config{})
	fresh.World().Spawn(0, want, pose)
	stepTimes(t, fresh, 1)

	w := used.World()
	for n := range 1500 { // more than there are slots
		w.Spawn(1, components.Text{String: fmt.Sprint("██", n, "\n█")})
	}
	h := w.Spawn(0, components.Text{String: "████\n████"}, pose)
	stepTimes(t, used, 1)
	for other := range w.Handles(components.Layer(1).Range()) {
		w.Text.Remove(other)
	}
	*w.Text.Edit(h) = want
	stepTimes(t, used, 1)
	assert.Equal(t, fresh.Hash(), used.Hash())

	size, err := w.Measure(want)
	require.NoError(t, err)
	shown, _ := w.Surface.Get(h)
	assert.Equal(t, size, image.Pt(int(shown.Source.W), int(shown.Source.H)))

	w.Text.Edit(h).String = ""
	stepTimes(t, used, 1)
	assert.Equal(t, newEngine(engine.Config{}).Hash(), used.Hash())
}

func TestAChangedTextIsDrawnAgainInItsPlace(t *testing.T) {
	changed, fresh := newEngine(engine.Config{}), newEngine(engine.Config{})
	h := changed.World().Spawn(0, components.Text{String: "11", Width: 50})
	stepTimes(t, changed, 2)
	changed.World().Text.Edit(h).String = "22"
	stepTimes(t, changed, 1)
	fresh.World().Spawn(0, components.Text{String: "22", Width: 50})
	stepTimes(t, fresh, 1)
	assert.Equal(t, fresh.Hash(), changed.Hash())
}

func TestASoundPlaysEachSampleOnceAndGoes(t *testing.T) {
	e := newEngine(engine.Config{Files: gameFiles(), Sound: true, FPS: 47})
	w := e.World()
	w.Spawn(0, components.Sound{File: "RAMP.wav", Position: 10 * time.Millisecond})
	placed := w.Spawn(0, components.Transform{X: 1}, components.Sound{File: "ramp.wav", VolumeDB: -100})
	paused := w.Spawn(0, components.Sound{File: "ramp.wav", Paused: true})
	var heard [][2]int16
	for range 3 {
		stepTimes(t, e, 1)
		heard = append(heard, e.Sound()...)
	}
	for i, sample := range heard {
		want := int16(441 + i)
		if want >= 2000 {
			want = 0
		}
		require.Equal(t, [2]int16{want, want}, sample, "sample %d", i)
	}
	assert.Equal(t, []components.Handle{placed, paused}, slices.Collect(w.All()))
	assert.False(t, w.Sound.Has(placed))
}

func TestAComponentsSoundJoinsTheScripts(t *testing.T) {
	files := gameFiles()
	files["a.maid"] = &fstest.MapFile{Data: []byte("sfx-load \"ramp.wav\" 0\nsfx-start 0\nsleep 100")}
	e, err := engine.OpenFS(files, "a.maid", engine.Config{Sound: true})
	require.NoError(t, err)
	e.World().Spawn(0, components.Sound{File: "ramp.wav", Pan: -1})
	stepTimes(t, e, 1)
	assert.Equal(t, [2]int16{200, 100}, e.Sound()[100])
}

func TestABadTextOrSoundIsAnErrorThatNamesItsObject(t *testing.T) {
	for message, component := range map[string]any{
		"size, 513":    components.Text{String: "a", Size: 513},
		"outline, -1":  components.Text{String: "a", Outline: -1},
		"bytes, 70000": components.Text{String: strings.Repeat("a", 70000)},
		"none.ttf":     components.Text{String: "a", Font: "none.ttf"},
		"ramp.wav":     components.Text{String: "a", Font: "ramp.wav"},
		"mono.ttf":     components.Sound{File: "mono.ttf"},
		"no file":      components.Sound{},
	} {
		e := newEngine(engine.Config{Files: gameFiles()})
		h := e.World().Spawn(0, component)
		err := e.Step()
		assert.ErrorContains(t, err, message)
		assert.ErrorContains(t, err, fmt.Sprint("object ", h))
	}
}

func TestErrorsAreToldApart(t *testing.T) {
	kinds := []error{
		engine.ErrScript, engine.ErrUnimplemented, engine.ErrStepLimit, engine.ErrFrameLimit,
		engine.ErrObjectLimit, engine.ErrPixelLimit, fs.ErrNotExist,
	}
	check := func(err error, want ...error) {
		t.Helper()
		lacks := func(kind error) bool { return !errors.Is(err, kind) }
		assert.Equal(t, want, slices.DeleteFunc(slices.Clone(kinds), lacks), "%v", err)
	}
	open := func(name, script string) error {
		_, err := engine.OpenFS(fstest.MapFS{"a.maid": {Data: []byte(script)}}, name, engine.Config{})
		return err
	}
	check(open("b.maid", ""), fs.ErrNotExist)
	check(open("a.maid", "nonsense"), engine.ErrScript)
	check(openScript("a:\njmp a", engine.Config{MaxSteps: 99}).Run(), engine.ErrScript, engine.ErrStepLimit)
	check(newEngine(engine.Config{UntilQuit: true, MaxFrames: 2}).Run(), engine.ErrFrameLimit)
	_, err := engine.New(engine.Config{Size: image.Pt(9000, 9000), MaxPixelBytes: 1})
	check(err, engine.ErrPixelLimit)

	e := newEngine(engine.Config{MaxObjects: 1})
	e.World().Spawn(0)
	e.World().Spawn(0)
	check(e.Step(), engine.ErrObjectLimit)
	e = newEngine(engine.Config{})
	e.World().Spawn(0, components.Sound{File: "a.wav"})
	check(e.Step(), fs.ErrNotExist)
}

func TestAGlobalOutOfReachIsRefused(t *testing.T) {
	globals := openScript("", engine.Config{}).Globals()
	assert.ErrorContains(t, globals.SetInt(-1, 1), "outside the limit")
	assert.ErrorContains(t, globals.SetFloat(1<<24, 1), "outside the limit")
	assert.Zero(t, globals.Int(-1))
	assert.ErrorContains(t, newEngine(engine.Config{}).Globals().SetString(0, ""), "no script")
}
