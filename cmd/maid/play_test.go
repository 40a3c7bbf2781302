//go:build linux && !nowindow

package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

const twoPages = `screen 400 300
draw 1 99 0 0 0 0 0 0
color 1 0 255 #204080
text 0 "The first page."
pause 0
page 0
color 1 0 255 #802040
text 0 "二ページ目です。"
pause 0
`

func TestWindowShowsTheHeadlessFramesAndReplays(t *testing.T) {
	scene, recording := writeScene(t, twoPages), filepath.Join(t.TempDir(), "input.txt")
	d := play(t, scene, "--hash", "--record-input", recording)
	d.awaitHash("page 1", lastHash(t, scene, "--shot-page", "1"))
	d.xdotool("mousemove", "--window", d.window, "100", "50", "click", "1")
	d.awaitHash("page 2", lastHash(t, scene, "--shot-page", "2"))

	played := d.interrupt()
	assert.Contains(t, readFile(t, recording), "move 100 50")
	assert.Equal(t, played, succeed(t, "run", scene, "--input", recording, "--hash"))
	assert.Regexp(t, "^warning: there is no sound device.*\nmaid: interrupted\n$", d.stderr.String())
}

func TestWindowLetterboxesAndKeepsThePointerInCanvasPixels(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "input.txt")
	scene := writeScene(t, twoPages)
	d := play(t, scene, "--record-input", recording)
	d.awaitHash("page 1", lastHash(t, scene, "--shot-page", "1"))
	d.xdotool("windowmove", d.window, "0", "0", "windowsize", d.window, "1000", "600")
	shows := func(want color.RGBA) func() bool {
		return func() bool {
			m := d.picture()
			return m.Rect.Max == image.Pt(1000, 600) && m.RGBAAt(99, 9) == color.RGBA{A: 255} &&
				m.RGBAAt(100, 9) == want && m.RGBAAt(899, 9) == want
		}
	}
	d.await("bars at the sides", shows(color.RGBA{0x20, 0x40, 0x80, 255}))
	d.await("the next page", func() bool {
		d.xdotool("mousemove", "--window", d.window, "300", "100", "click", "1")
		return shows(color.RGBA{0x80, 0x20, 0x40, 255})()
	})
	d.interrupt()
	assert.Contains(t, readFile(t, recording), "move 100 50")
}

func TestWindowFollowsEdits(t *testing.T) {
	scene := writeScene(t, twoPages)
	d := play(t, scene, "--watch")
	d.awaitHash("page 1", lastHash(t, scene, "--shot-page", "1"))
	d.xdotool("key", "Return")
	d.awaitHash("page 2", lastHash(t, scene, "--shot-page", "2"))

	draft := writeFile(t, scene+".new", strings.Replace(twoPages, "#802040", "#208040", 1))
	require.NoError(t, os.Rename(draft, scene))
	d.awaitHash("the edited page 2", lastHash(t, scene, "--shot-page", "2"))
}

func TestWindowFollowsItsFont(t *testing.T) {
	scene := writeScene(t, twoPages)
	font := writeFile(t, scene+".ttf", string(goregular.TTF))
	d := play(t, scene, "--watch", "--font", font)
	for _, face := range [][]byte{goregular.TTF, gobold.TTF} {
		writeFile(t, font, string(face))
		d.awaitHash("the font", lastHash(t, scene, "--shot-page", "1", "--font", font))
	}
}

func TestAStoryNamesItsWindow(t *testing.T) {
	d := play(t, writeScene(t, "maid 2\nscreen 400 300\nstory \"The Lake\" id \"lake\"\nsay \"One.\""))
	d.await("the title", func() bool { return d.server.Xdotool("getwindowname", d.window) == "The Lake - maid" })
	d.interrupt()
}

func TestAScriptOrAGameAloneIsPlayed(t *testing.T) {
	scene, game := writeScene(t, twoPages), filepath.Join(t.TempDir(), "my game")
	files := t.TempDir()
	listing := writeScene(t, "draw 1 99 0 0 0 0 0 0\ncolor 1 0 255 #204080\npresent\npause 0\n")
	succeed(t, "asm", listing, "-o", filepath.Join(files, "SYSTEM4.BIN"))
	succeed(t, "pack", files, "-o", game, "--size", "400x300")
	for _, dropped := range []string{scene, game} {
		d := onDesktop(t, dropped)
		d.awaitHash(dropped, lastHash(t, dropped, "--shot-page", "1"))
		d.interrupt()
	}
}

func TestPlayWithNoDisplayPointsToRun(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); err == nil {
		t.Skip("the frame buffer would serve as a display")
	}
	cmd := process(t, "play")
	cmd.Env = append(cmd.Env, "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+t.TempDir())
	message, err := cmd.CombinedOutput()
	assert.ErrorContains(t, err, "exit status 1")
	assert.Contains(t, string(message), "no display")
	assert.Contains(t, string(message), "maid run")
}
