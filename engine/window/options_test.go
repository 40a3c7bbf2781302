//go:build linux && !nowindow

package window_test

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/window"
	"example.com/maid/internal/testkit/xvfb"
)

// gameVariable, if set, makes the test binary call showGame.
const gameVariable = "WINDOW_TEST_GAME"

var cursorColor = color.RGBA{255, 128, 0, 255}

// showGame prints the keys that go down and the touches that end, until Escape is pressed.
func showGame() error {
	e, err := engine.New(engine.Config{Size: image.Pt(300, 100)})
	if err != nil {
		return err
	}
	e.AddSystem("tell", ecs.SystemFunc(func(w *ecs.World) error {
		for _, event := range w.Events() {
			if event.Kind == components.KeyDown {
				fmt.Println(event.Key)
			}
		}
		for _, t := range w.Input().Touches() {
			if t.Began {
				fmt.Println("from", t.Start)
			}
			if t.Ended {
				fmt.Println("to", t.At)
			}
		}
		if w.Input().JustPressed(components.KeyEscape) {
			w.Quit()
		}
		return nil
	}))
	cursor := image.NewRGBA(image.Rect(5, 5, 8, 8))
	cursor.SetRGBA(6, 7, cursorColor)
	return window.Show(e, window.Options{
		Scale: 9, Cursor: cursor, CursorTip: image.Pt(1, 2), NoDeveloperKeys: true, MouseAsFinger: true,
	})
}

func TestAGameGetsItsScaleItsCursorAndAllKeys(t *testing.T) {
	server := xvfb.Start(t)
	program, err := filepath.Abs(os.Args[0])
	require.NoError(t, err)
	child := exec.CommandContext(t.Context(), program)
	child.Env, child.Dir = append(append(os.Environ(), server.Env...), gameVariable+"=1"), t.TempDir()
	output, err := child.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, child.Start())
	t.Cleanup(func() { _ = child.Wait() })
	defer time.AfterFunc(2*time.Minute, func() { _ = child.Process.Kill() }).Stop()
	lines := bufio.NewScanner(output)
	told := func(command ...string) string {
		server.Xdotool(command...)
		require.True(t, lines.Scan(), command)
		return lines.Text()
	}

	require.Eventually(t, func() bool { return server.Window() != "" }, time.Minute, 50*time.Millisecond)
	id := server.Window()
	server.Xdotool("windowfocus", id)
	pointAt := func(x, y int) {
		server.Xdotool("mousemove", "--window", id, fmt.Sprint(x), fmt.Sprint(y))
		shown := func() bool { return server.Picture(id).RGBAAt(x, y) == cursorColor }
		require.Eventually(t, shown, time.Minute, 50*time.Millisecond)
	}
	pointAt(41, 82)
	shown := server.Picture(id)
	assert.Equal(t, image.Rect(0, 0, 1200, 400), shown.Rect, "the screen is 1280 wide")
	for x := 38; x < 46; x++ {
		assert.Equal(t, x >= 40 && x < 44, shown.RGBAAt(x, 80) == cursorColor, "one pixel becomes four, sharply")
	}

	assert.Equal(t, "from (10,20)", told("mousedown", "1"))
	pointAt(400, 200)
	assert.Equal(t, "to (100,50)", told("mouseup", "1"))

	for name, key := range map[string]components.Key{
		"F1": components.KeyF1, "F5": components.KeyF5, "F9": components.KeyF9, "F12": components.KeyF12,
		"Super_L": components.KeyLeftMeta, "Menu": components.KeyMenu, "Pause": components.KeyPause,
		"Insert": components.KeyInsert, "KP_Add": components.KeyNumpadAdd, "semicolon": components.KeySemicolon,
	} {
		assert.Equal(t, fmt.Sprint(key), told("key", name), name)
	}
	assert.Equal(t, fmt.Sprint(components.KeyEscape), told("key", "Escape"))
	require.NoError(t, child.Wait())
	assert.NoFileExists(t, filepath.Join(child.Dir, "screenshot_0001.png"))
}

func TestBadOptionsAreRefused(t *testing.T) {
	e, err := engine.New(engine.Config{})
	require.NoError(t, err)
	for want, options := range map[string]window.Options{
		"Options.Scale is -1":            {Scale: -1},
		"the pointer's picture is empty": {Cursor: &image.RGBA{}},
		"past the limit of 256 pixels":   {Cursor: image.NewUniform(color.White)},
	} {
		assert.ErrorContains(t, window.Show(e, options), want)
	}
}
