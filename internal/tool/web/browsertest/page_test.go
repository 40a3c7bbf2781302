package browsertest

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	program = "internal/tool/web/testdata/program"
	demo    = "internal/tool/demo/assets/demo.maid"
)

func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// assertReplaysNatively gives the native build what was played on a page, and returns that.
func assertReplaysNatively(t *testing.T, page tab, scene string) (recording string) {
	played := value[[]string](page, `[maidRecording(), printed.join("\n") + "\n"]`)
	recording, hashes := played[0], played[1]
	assert.Equal(t, maid(t, "run", scene, "--hash", "--input", writeFile(t, "input.txt", recording)), hashes)
	t.Logf("compared %d frames", strings.Count(hashes, "\n"))
	return recording
}

func TestAProgramPlaysAsItDoesNatively(t *testing.T) {
	// The canvas is 320x240: so it is doubled, between bars of 80 pixels.
	page := open(t, site(t, program), "?hash", image.Pt(800, 480))
	page.untilPixel(80, 0, "#204080")
	assert.Equal(t, "#000000", hex(page.screenshot().At(79, 0)))
	assert.Equal(t, "Embedded", value[string](page, "document.title"))
	page.untilMoreFrames(60) // the text has appeared
	assert.Zero(t, value[float64](page, "loudest"))

	page.do(chromedp.KeyEvent(kb.Enter))
	page.untilPixel(80, 0, "#802040")
	page.untilTrue("loudest > 0.05")

	page.do(chromedp.MouseClickXY(700, 460))
	page.untilPixel(80, 0, "#208040")

	page.resize(image.Pt(160, 200)) // halved, between bars of 40
	page.untilPixel(1, 41, "#208040")
	assert.Equal(t, "#000000", hex(page.screenshot().At(1, 39)))
	page.do(chromedp.TapXY(10, 60))
	page.untilPixel(1, 41, "#404040")

	value[bool](page, `document.activeElement.dispatchEvent(new WheelEvent("wheel", {deltaY: 100}))`)
	page.untilTrue(`maidRecording().includes("wheel -120")`)

	recording := assertReplaysNatively(t, page, program+"/assets/scene.maid")
	assert.Contains(t, recording, "310 230")

	assert.True(t, page.takes(map[string]any{"key": " ", "code": "Space"}))
	assert.True(t, page.takes(map[string]any{"key": "ArrowUp", "code": "ArrowUp", "ctrlKey": true}))
	assert.False(t, page.takes(map[string]any{"key": "F5", "code": "F5"}))
	assert.False(t, page.takes(map[string]any{"key": "ArrowLeft", "code": "ArrowLeft", "altKey": true}))
	assert.False(t, page.takes(map[string]any{"key": "Tab", "code": "Tab", "ctrlKey": true}))
	assert.False(t, page.takes(map[string]any{"key": "r", "code": "KeyR", "ctrlKey": true}))
	assert.False(t, page.takes(map[string]any{"key": "l", "code": "KeyL", "metaKey": true}))
}

func TestTheDemoShowsTheNativePixels(t *testing.T) {
	page := open(t, site(t, demo), "?hash", image.Pt(800, 600))
	page.untilMoreFrames(150)
	value[bool](page, `document.activeElement.dispatchEvent(
		new KeyboardEvent("keydown", {key: "Shift", code: "ShiftLeft", shiftKey: true}))`)
	page.do(chromedp.KeyEvent(kb.F4))
	frames := -1
	page.until("the pause", func() bool {
		page.screenshot() // waits for the page to draw
		before := frames
		frames = page.frames()
		return frames == before
	})
	recording := assertReplaysNatively(t, page, demo)

	shot := filepath.Join(t.TempDir(), "native.png")
	maid(t, "run", demo, "--input", writeFile(t, "input.txt", recording), "--shot", shot)
	file, err := os.Open(shot)
	require.NoError(t, err)
	defer func() { _ = file.Close() }()
	native, err := png.Decode(file)
	require.NoError(t, err)
	shown := page.screenshot()
	const belowCaption = 60
	for y := belowCaption; y < 600; y++ {
		for x := range 800 {
			if hex(native.At(x, y)) != hex(shown.At(x, y)) {
				t.Fatalf("the page has %s at %d,%d, not %s", hex(shown.At(x, y)), x, y, hex(native.At(x, y)))
			}
		}
	}
}

func TestThePageTellsOfErrorsAsText(t *testing.T) {
	const markup = `</title><b id="injected">"&amp;`
	scene := writeFile(t, "a&b.maid", `maid 2
		string $answer
		ask $answer "Fail? No trial of the story says so."
		if $answer == "y"
			load "<i id='injected'>.png" 1 -1
		end`)
	files := site(t, scene, "--title", markup)
	page := open(t, files, "", image.Pt(400, 300))
	page.untilMoreFrames(5)
	assert.Empty(t, page.status())
	page.do(chromedp.KeyEvent("y"))
	page.untilMoreFrames(5)
	page.do(chromedp.KeyEvent(kb.Enter))
	page.until("the error", func() bool { return strings.Contains(page.status(), "a&b.maid:5:") })
	page.screenshot()
	assert.Contains(t, page.status(), "cannot read <i id='injected'>.png")
	assert.Equal(t, markup, value[string](page, "document.title"))
	assert.True(t, value[bool](page, `document.getElementById("injected") === null`))
}
