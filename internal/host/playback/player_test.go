package playback

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/gametest"
)

// save replaces a file as many editors do.
func save(t *testing.T, path string, data []byte) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path+"~", data, 0o666))
	require.NoError(t, os.Rename(path+"~", path))
}

func open(t *testing.T, path string, o source.Options, fps int) (*Player, Scene, *source.Source) {
	scene := Scene{
		Paths: []string{path},
		Open:  func() (*source.Source, error) { return source.Open(path, o) },
		Start: func(src *source.Source) (*runner.Runner, error) {
			r, err := runner.New(src, runner.Config{FPS: fps})
			if err == nil {
				r.Attend()
			}
			return r, err
		},
	}
	src, _ := scene.Open()
	r, err := scene.Start(src)
	require.NoError(t, err)
	return New(r, Config{ShotsInto: filepath.Dir(path)}), scene, src
}

func play(t *testing.T, script string, fps int) (p *Player, path string) {
	path = filepath.Join(t.TempDir(), "s.maid")
	save(t, path, []byte(script))
	p, _, _ = open(t, path, source.Options{}, fps)
	return p, path
}

func update(t *testing.T, p *Player, times int) (ticks int) {
	before := p.Runner().Ticks()
	for range times {
		require.NoError(t, p.Update(nil))
	}
	return p.Runner().Ticks() - before
}

func TestPace(t *testing.T) {
	p, _ := play(t, "", 25)
	assert.Equal(t, 25, update(t, p, p.UpdateRate()))
	p.Faster()
	assert.Equal(t, 50, update(t, p, p.UpdateRate()))
	p.Slower()
	p.Slower()
	assert.Equal(t, 25, update(t, p, 2*p.UpdateRate()))
	p.TogglePause()
	assert.Zero(t, update(t, p, 99))
	p.StepOnce()
	assert.Equal(t, 1, update(t, p, 99))
}

func TestAClickBetweenTicksIsKeptAndRecorded(t *testing.T) {
	p, _ := play(t, "pause 0\npause 0", 1)
	update(t, p, 70)
	require.NoError(t, p.Update(components.Click(3, 4)))
	update(t, p, 60)
	assert.Equal(t, 2, p.Runner().Pages())
	assert.Equal(t, components.Click(3, 4), p.Recording().Events(1))
}

func TestTheOverlayNamesObjectsAndEntersNoShot(t *testing.T) {
	p, path := play(t, "screen 9 9\ndraw 42 9 0 0 0 0 0 0\ncolor 42 0 255 #102030", 60)
	update(t, p, 1)
	assert.Empty(t, p.Caption(image.Point{}))
	p.Screenshot()
	p.ToggleOverlay()
	update(t, p, 1)
	assert.Regexp(t, `(?s)raster \d.*42 .*#102030 +alpha +s.maid:2:1`, p.Caption(image.Pt(1, 1)))
	assert.NotNil(t, new(Panel).Paint(p.Caption(image.Point{}), image.Pt(200, 100), 1))
	p.Screenshot()

	first, err := os.ReadFile(filepath.Dir(path) + "/screenshot_0001.png")
	require.NoError(t, err)
	second, err := os.ReadFile(filepath.Dir(path) + "/screenshot_0002.png")
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func await(t *testing.T, p *Player, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), p.Caption(image.Point{}))
		update(t, p, 1)
	}
}

func dot(format *picture.Format, red uint8) []byte {
	return gametest.Picture(format, 1, 1, func(int, int) color.NRGBA { return color.NRGBA{R: red, A: 255} })
}

func shows(p *Player, red uint8) func() bool {
	return func() bool { return p.Runner().Frame().Pix[0] == red }
}

func TestWatchSurvivesMistakesAndComesBackToTheSameMoment(t *testing.T) {
	const script = "screen 4 4\nload \"art/a.png\" 1 -1\npause 0\ndraw 1 1 0 0 0 0 0 0\npause 0"
	path := filepath.Join(t.TempDir(), "s.maid")
	save(t, path, []byte("drwa"))
	p, scene, src := open(t, path, source.Options{}, 60)
	require.NoError(t, p.Watch(t.Context(), scene, src))
	says := func(text string) func() bool {
		return func() bool { return strings.Contains(p.Caption(image.Point{}), text) }
	}
	await(t, p, says("drwa"))

	save(t, path, []byte(script))
	await(t, p, says("cannot read"))
	update(t, p, 10)
	save(t, filepath.Dir(path)+"/art/a.png", dot(picture.PNG, 1))
	await(t, p, func() bool { return p.Runner().Pages() == 1 })
	require.NoError(t, p.Update(components.Click(0, 0)))
	await(t, p, shows(p, 1))

	p.TogglePause()
	ticks := p.Runner().Ticks()
	save(t, path, []byte("release 1000"))
	await(t, p, says("slot 1000"))
	assert.True(t, shows(p, 1)(), "the last good scene stays")

	save(t, filepath.Dir(path)+"/art/a.png", dot(picture.PNG, 2))
	save(t, path, []byte(script))
	await(t, p, shows(p, 2))
	assert.Equal(t, ticks, p.Runner().Ticks())
	assert.False(t, says("slot 1000")())
}

func TestWatchFollowsAnOverlay(t *testing.T) {
	game, overlay := gametest.Game{Files: []gametest.File{{Name: "A.AGF", Data: dot(picture.AGF, 1)}}}.Write(t), t.TempDir()
	path := filepath.Join(t.TempDir(), "s.maid")
	save(t, path, []byte("load 0 1 -1\ndraw 1 1 0 0 0 0 0 0"))
	p, scene, src := open(t, path, source.Options{Game: game, Overlay: overlay}, 60)
	require.NoError(t, p.Watch(t.Context(), scene, src))
	await(t, p, shows(p, 1))
	save(t, overlay+"/a.agf", dot(picture.BMP, 2))
	await(t, p, shows(p, 2))
}
