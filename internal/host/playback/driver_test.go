package playback

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/need"
)

// save replaces a file as many editors do.
func save(t *testing.T, path string, data []byte) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path+"~", data, 0o666))
	require.NoError(t, os.Rename(path+"~", path))
}

func open(t *testing.T, path string, o source.Options, fps int) (*Driver, Watched, *source.Source) {
	scene := Watched{Paths: []string{path}, Open: func() (*source.Source, text.Fonts, error) {
		src, err := source.Open(path, o)
		return src, nil, err
	}}
	src, _, _ := scene.Open()
	r, err := runner.Start(t.Context(), src, runner.Config{FPS: fps}, runner.Options{Attended: true})
	require.NoError(t, err)
	return New(r, Config{ShotsInto: filepath.Dir(path)}), scene, src
}

func play(t *testing.T, script string, fps int) (d *Driver, path string) {
	path = filepath.Join(t.TempDir(), "s.maid")
	save(t, path, []byte(script))
	d, _, _ = open(t, path, source.Options{}, fps)
	return d, path
}

func update(t *testing.T, d *Driver, times int) (ticks int) {
	before := d.Runner().Ticks()
	for range times {
		require.NoError(t, d.Update(nil))
	}
	return d.Runner().Ticks() - before
}

func TestRepaintingWhatChangedGivesTheFrame(t *testing.T) {
	d, _ := play(t, `draw 0 99 0 0 800 600 0 0
		draw 1 99 0 0 30 20 100 50
		color 1 0 128 #ff0000
		loop-translate 1 301 200 40 0`, 60)
	shown, parts := image.NewRGBA(d.Runner().Frame().Rect), 0
	for i := range 40 {
		if i%10 == 9 {
			d.Rewind()
		}
		update(t, d, 1+i%3)
		frame, part := d.Runner().Frame(), d.TakeRepaint()
		draw.Draw(shown, part, frame, part.Min, draw.Src)
		require.True(t, bytes.Equal(frame.Pix, shown.Pix), "update %d", i)
		if !part.Empty() && part != frame.Rect {
			parts++
		}
	}
	assert.Greater(t, parts, 20)
}

func TestPace(t *testing.T) {
	d, _ := play(t, "", 25)
	assert.Equal(t, 25, update(t, d, d.UpdateRate()))
	d.Faster()
	assert.Equal(t, 50, update(t, d, d.UpdateRate()))
	d.Slower()
	d.Slower()
	assert.Equal(t, 25, update(t, d, 2*d.UpdateRate()))
	d.TogglePause()
	assert.Zero(t, update(t, d, 99))
	d.StepOnce()
	assert.Equal(t, 1, update(t, d, 99))
}

func TestAClickBetweenTicksIsKeptAndRecorded(t *testing.T) {
	d, _ := play(t, "pause 0\npause 0", 1)
	update(t, d, 70)
	require.NoError(t, d.Update(components.Click(3, 4)))
	update(t, d, 60)
	assert.Equal(t, 2, d.Runner().Pages())
	assert.Equal(t, components.Click(3, 4), d.Runner().Recording().Events(1))
}

func TestTheOverlayNamesObjectsAndEntersNoShot(t *testing.T) {
	d, path := play(t, "screen 9 9\ndraw 42 9 0 0 0 0 0 0\ncolor 42 0 255 #102030", 60)
	update(t, d, 1)
	assert.Empty(t, d.Caption(image.Point{}))
	d.Screenshot()
	d.ToggleOverlay("keys")
	update(t, d, 1)
	assert.Regexp(t, `(?s)raster \d.*42 .*#102030 +alpha +s.maid:2:1`, d.Caption(image.Pt(1, 1)))
	assert.NotNil(t, new(Caption).Paint(d.Caption(image.Point{}), image.Pt(200, 100), 1))
	d.Screenshot()

	first, err := os.ReadFile(filepath.Dir(path) + "/screenshot_0001.png")
	require.NoError(t, err)
	second, err := os.ReadFile(filepath.Dir(path) + "/screenshot_0002.png")
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func await(t *testing.T, d *Driver, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), d.Caption(image.Point{}))
		update(t, d, 1)
	}
}

func dot(format *picture.Format, red uint8) []byte {
	return gametest.Picture(format, 1, 1, func(int, int) color.NRGBA { return color.NRGBA{R: red, A: 255} })
}

func shows(d *Driver, red uint8) func() bool {
	return func() bool { return d.Runner().Frame().Pix[0] == red }
}

func TestWatchSurvivesMistakesAndComesBackToTheSameMoment(t *testing.T) {
	const script = "screen 4 4\nload \"art/a.png\" 1 -1\npause 0\ndraw 1 1 0 0 0 0 0 0\npause 0"
	path := filepath.Join(t.TempDir(), "s.maid")
	save(t, path, []byte("drwa"))
	d, scene, src := open(t, path, source.Options{}, 60)
	require.NoError(t, d.Watch(t.Context(), scene, src))
	says := func(text string) func() bool {
		return func() bool { return strings.Contains(d.Caption(image.Point{}), text) }
	}
	await(t, d, says("drwa"))

	save(t, path, []byte(script))
	await(t, d, says("cannot read"))
	update(t, d, 10)
	save(t, filepath.Dir(path)+"/art/a.png", dot(picture.PNG, 1))
	await(t, d, func() bool { return d.Runner().Pages() == 1 })
	require.NoError(t, d.Update(components.Click(0, 0)))
	await(t, d, shows(d, 1))

	d.TogglePause()
	ticks := d.Runner().Ticks()
	save(t, path, []byte("release 1000"))
	await(t, d, says("slot 1000"))
	assert.True(t, shows(d, 1)(), "the last good scene stays")

	save(t, filepath.Dir(path)+"/art/a.png", dot(picture.PNG, 2))
	save(t, path, []byte(script))
	await(t, d, shows(d, 2))
	assert.Equal(t, ticks, d.Runner().Ticks())
	assert.False(t, says("slot 1000")())
}

func TestWatchFollowsAnOverlay(t *testing.T) {
	game := gametest.Game{Files: []gametest.File{{Name: "A.AGF", Data: dot(picture.AGF, 1)}}}.Write(t)
	overlay := t.TempDir()
	path := filepath.Join(t.TempDir(), "s.maid")
	save(t, path, []byte("load 0 1 -1\ndraw 1 1 0 0 0 0 0 0"))
	d, scene, src := open(t, path, source.Options{Game: game, Overlay: overlay}, 60)
	require.NoError(t, d.Watch(t.Context(), scene, src))
	await(t, d, shows(d, 1))
	save(t, overlay+"/a.agf", dot(picture.BMP, 2))
	await(t, d, shows(d, 2))
}

func TestWatchFollowsAFolderThatIsReplaced(t *testing.T) {
	byLink := func(fresh, folder string) error {
		return errors.Join(os.Symlink(fresh, "link"), os.Rename("link", folder))
	}
	byMove := func(fresh, folder string) error {
		return errors.Join(os.Rename(folder, fresh+".old"), os.Rename(fresh, folder))
	}
	ways, put := []func(fresh, folder string) error{byMove}, os.Rename
	if need.HasLinks(t) {
		ways, put = append(ways, byLink), os.Symlink
	}
	for _, replace := range ways {
		t.Chdir(t.TempDir())
		save(t, "s.maid", []byte("load \"art/day/a.png\" 1 -1\ndraw 1 1 0 0 0 0 0 0"))
		save(t, "v1/day/a.png", dot(picture.PNG, 1))
		require.NoError(t, put("v1", "art"))
		d, scene, src := open(t, "s.maid", source.Options{}, 60)
		update(t, d, 1)
		require.NoError(t, d.Watch(t.Context(), scene, src))
		for _, red := range []uint8{2, 4} {
			fresh := fmt.Sprint("v", red)
			save(t, fresh+"/day/a.png", dot(picture.PNG, red))
			require.NoError(t, replace(fresh, "art"))
			await(t, d, shows(d, red))
			save(t, "art/day/a.png", dot(picture.PNG, red+1))
			await(t, d, shows(d, red+1))
		}
	}
}
