package engine_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/enginetest"
)

func TestAScriptRunsToItsGoldenFrame(t *testing.T) {
	e, err := engine.Open("../testdata/examples/age-rules.maid", engine.Config{Rules: new(components.AGERules)})
	require.NoError(t, err)
	require.NoError(t, e.Run())
	enginetest.Golden(t, "../testdata/examples/expected/age-rules.png", e.Frame())
}

func TestAnyImageIsASurface(t *testing.T) {
	half := color.NRGBA{R: 255, A: 128}
	straight, premultiplied := image.NewNRGBA(image.Rect(5, 5, 6, 6)), image.NewRGBA(image.Rect(-1, -1, 0, 0))
	straight.Set(5, 5, half)
	premultiplied.Set(-1, -1, half)
	for _, m := range []image.Image{straight, premultiplied, image.NewPaletted(straight.Rect, color.Palette{half})} {
		e, err := engine.New(engine.Config{})
		require.NoError(t, err)
		require.NoError(t, e.World().SetImage(3, m, components.NoColorkey))
		e.World().Draw(1, components.Surface{Slot: 3}, 0, 0)
		require.NoError(t, e.Step())
		assert.Equal(t, color.RGBA{R: 128, A: 255}, e.Frame().At(0, 0))
	}
}

func TestLoadImageMatchesAnyCase(t *testing.T) {
	m, err := engine.LoadImage(os.DirFS("../testdata"), `EXAMPLES\Disc.BMP`)
	require.NoError(t, err)
	assert.False(t, m.Bounds().Empty())
	_, err = engine.LoadImage(os.DirFS("../testdata"), "examples/fill.maid")
	assert.ErrorContains(t, err, "fill.maid")
}

func TestASystemSeesEachEventOnce(t *testing.T) {
	e, err := engine.New(engine.Config{})
	require.NoError(t, err)
	var seen []int
	e.AddSystem("count", ecs.SystemFunc(func(w *ecs.World) error {
		seen = append(seen, len(w.Events()))
		return nil
	}))
	for _, events := range [][]components.Event{components.Click(1, 1), nil, components.Tap(components.KeyZ)} {
		e.Feed(events...)
		require.NoError(t, e.Step())
	}
	assert.Equal(t, []int{3, 0, 2}, seen)
}

func TestAnInteractiveRunReportsItsProgress(t *testing.T) {
	files := fstest.MapFS{"pages.maid": {Data: []byte("screen 1 1\npause 0\npause 0")}}
	e, err := engine.OpenFS(files, "pages.maid", engine.Config{Interactive: true})
	require.NoError(t, err)
	for page := 1; page <= 2; page++ {
		for range 3 {
			require.NoError(t, e.Step())
		}
		assert.Equal(t, page, e.Pages())
		assert.False(t, e.Done())
		e.Feed(components.Tap(components.KeyEnter)...)
	}
	require.NoError(t, e.Step())
	assert.True(t, e.Done())
	assert.Equal(t, 7, e.Ticks())
	assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256([]byte{0, 0, 0, 255})), e.Hash())
}

func TestErrorsLast(t *testing.T) {
	files := fstest.MapFS{"bad.maid": {Data: []byte("release 1000")}, "slow.maid": {Data: []byte("sleep 9999")}}
	e, err := engine.OpenFS(files, "bad.maid", engine.Config{})
	require.NoError(t, err)
	assert.ErrorContains(t, e.Step(), "bad.maid:1:1")
	assert.ErrorContains(t, e.Run(), "bad.maid:1:1")

	e, err = engine.OpenFS(files, "slow.maid", engine.Config{MaxFrames: 3})
	require.NoError(t, err)
	assert.ErrorContains(t, e.Run(), "FRAME-LIMIT")

	for _, c := range []engine.Config{{Size: image.Pt(-1, 5)}, {FPS: 1001}, {Kernel: "mmx"}, {Font: []byte("no")}} {
		_, err = engine.New(c)
		assert.Error(t, err)
	}
}
