package engine_test

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func litPixels(e *engine.Engine) (count int) {
	for pixel := range slices.Chunk(e.Frame().Pix, 4) {
		if pixel[0] > 127 {
			count++
		}
	}
	return count
}

// frameOf returns the hash and the lit pixels of a white box of 20 by 10, after some ticks.
func frameOf(t *testing.T, ticks int, more ...any) (hash string, lit int) {
	e := newEngine(engine.Config{Size: image.Pt(64, 64)})
	e.World().Spawn(0, append([]any{
		components.Surface{Source: components.Rect{W: 20, H: 10}}, components.Color{ARGB: components.White},
		components.Transform{X: 32, Y: 32}, components.Pivot{X: 0.5, Y: 0.5},
	}, more...)...)
	stepTimes(t, e, ticks)
	fresh := newEngine(engine.Config{Size: image.Pt(64, 64)})
	require.NoError(t, restoreBytes(fresh, bytesOf(t, e)))
	require.Equal(t, e.Hash(), fresh.Hash())
	return e.Hash(), litPixels(e)
}

func TestAnEmptyBarShowsNothing(t *testing.T) {
	for size, want := range map[components.Rect]int{
		{W: 0, H: 8}: 0, {W: -5, H: 8}: 0, {W: 8, H: 0}: 0, {W: 1, H: 8}: 8, {}: 64 * 64,
	} {
		_, lit := frameOf(t, 1, components.Surface{Source: size})
		assert.Equal(t, want, lit, size)
	}
	_, lit := frameOf(t, 1, components.Surface{Source: components.Rect{H: 8}, Spans: true})
	assert.Equal(t, 64*8, lit)

	e := openScript("screen 64 64\ndraw 1 9 0 0 0 8 0 0\ncolor 1 0 255 #ffffff\n", engine.Config{})
	stepTimes(t, e, 1)
	assert.Equal(t, 64*8, litPixels(e), "a script's side of 0 is the canvas's")
}

func TestWhatAPoseLeavesOutChangesNothing(t *testing.T) {
	z, half := components.Vector{Z: 1}, components.Timing{Duration: 100}
	one, two := components.NeutralPose().Scale, components.Vector{X: 2, Y: 2, Z: 1}
	for name, c := range map[string]struct{ short, full []any }{
		"zero":   {[]any{components.Pose{}}, nil},
		"turned": {[]any{components.Pose{Rotation: components.Rotation{Degrees: 30}}}, []any{posed(1, 30)}},
		"turning": {
			[]any{components.RotateTo{Timing: half, To: components.Rotation{Degrees: 90}}},
			[]any{components.RotateTo{Timing: half, To: components.Rotation{Axis: z, Degrees: 90}}},
		},
		"spinning": {
			[]any{components.LoopRotate{Loop: components.Loop{Period: 400}}},
			[]any{components.LoopRotate{Loop: components.Loop{Period: 400}, Axis: z}},
		},
		"growing": {[]any{components.Pose{}, components.ScaleTo{Timing: half, To: two}}, []any{components.ScaleTo{Timing: half, To: two}}},
		"appearing": {
			[]any{components.Pose{}, components.ScaleTo{Timing: half, To: one}},
			[]any{components.Pose{Scale: z}, components.ScaleTo{Timing: half, To: one}},
		},
	} {
		for _, ticks := range []int{4, 9} {
			want, lit := frameOf(t, ticks, c.full...)
			got, _ := frameOf(t, ticks, c.short...)
			assert.Equal(t, want, got, name)
			assert.Positive(t, lit, name)
		}
	}
}

func TestAZeroThatIsMeantStaysZero(t *testing.T) {
	_, lit := frameOf(t, 9, components.ScaleTo{Timing: components.Timing{Duration: 50}})
	assert.Zero(t, lit)

	const box = "screen 64 64\ndraw 1 9 0 0 20 10 9 9\ncolor 1 0 255 #ffffff\n"
	hashOf := func(lines string) string {
		e := openScript(box+lines+"\nsleep 100\n", engine.Config{})
		require.NoError(t, e.Run())
		return e.Hash()
	}
	assert.Equal(t, hashOf("erase 1 1"), hashOf("scale 1 0 0 0"))
	assert.Equal(t, hashOf("erase 1 1"), hashOf("scale-to 1 0 20 0 0 0\nwait"))
	assert.Equal(t, hashOf(""), hashOf("rotate 1 0 0 0 45"))
	assert.Equal(t, hashOf(""), hashOf("rotate-to 1 0 20 0 0 0 45\nwait"))
	assert.Equal(t, hashOf(""), hashOf("loop-rotate 1 900 0 0 0"))
}

func TestAnErasedObjectStaysGone(t *testing.T) {
	w := newEngine(engine.Config{}).World()
	for _, layer := range []components.Layer{-128, -1, 0, 127} {
		h := w.Spawn(layer)
		w.Erase(h)
		w.Color.Set(h, components.Color{})
		w.Text.Set(h, components.Text{String: "a"})
		w.Fade.Start(h, components.Fade{})
		w.Draw(h, components.Surface{}, 1, 1)
		assert.Zero(t, w.Len(), layer)
	}
	w.Color.Set(7, components.Color{})
	assert.True(t, w.Has(7), "a handle that the program has chosen")
}

func TestANewTextHasItsBoundsAtOnce(t *testing.T) {
	e := newEngine(engine.Config{})
	w := e.World()
	h := w.Spawn(0, components.Text{String: "Hello"}, components.Transform{X: 5})
	short := w.Bounds(h)
	w.Text.Edit(h).String = "Hello, world"
	long := w.Bounds(h)
	stepTimes(t, e, 1)
	assert.Equal(t, w.Bounds(h), long)
	assert.Positive(t, short.Dx())
	assert.Greater(t, long.Dx(), short.Dx())
}

func TestAScriptErasesOnlyItsOwnObjects(t *testing.T) {
	for _, line := range []string{"erase-all", "erase 1 2147483646"} {
		e := openScript("draw 1 9 0 0 8 8 0 0\ndraw 1073741900 9 0 0 8 8 0 0\n"+line+"\n", engine.Config{})
		w := e.World()
		spawned := []components.Handle{w.Spawn(-1), w.Spawn(0)}
		require.NoError(t, e.Run())
		assert.Equal(t, spawned, slices.Collect(w.All()), line)
	}
}

func TestARunLastsAsLongAsItsSounds(t *testing.T) {
	ramp := make([][2]int16, components.SampleRate/4)
	for i := range ramp {
		ramp[i] = [2]int16{int16(i), int16(-i)}
	}
	e := newEngine(engine.Config{Size: image.Pt(8, 8), Sound: true})
	var heard [][2]int16
	e.Schedule().Add("listen", always(func(*ecs.World) { heard = append(heard, e.Sound()...) }))
	silence := components.NewSamples(make([][2]int16, 9))
	e.World().Spawn(0, components.Sound{Samples: components.NewSamples(ramp)})
	e.World().Spawn(0, components.Sound{Samples: silence, Loop: true})
	e.World().Spawn(0, components.Sound{Samples: silence, Paused: true})
	require.NoError(t, e.Run())
	assert.Equal(t, 15, e.Ticks())
	assert.Equal(t, ramp, heard)
}
