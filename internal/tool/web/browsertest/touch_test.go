package browsertest

import (
	"image"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// touch tells the page of some fingers, which have their places in the list as their ids.
func (t tab) touch(kind input.DispatchTouchEventType, fingers ...image.Point) {
	points := []*input.TouchPoint{}
	for id, at := range fingers {
		points = append(points, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y), ID: new(float64(id + 1))})
	}
	_, err := chromedp.Call(t.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	require.NoError(t.tb, err)
	t.settle()
}

func TestFingersReachAProgram(t *testing.T) {
	const start, move = input.DispatchTouchEventTypeTouchStart, input.DispatchTouchEventTypeTouchMove
	// The canvas is 320x240, and lies 240 below the top. The screen has two pixels to each of the page's.
	page := open(t, site(t, program), "?hash", image.Pt(320, 720))
	page.do(chromedp.EmulateViewport(320, 720, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)),
		chromedp.Reload())
	page.untilShown()
	page.untilMoreFrames(5)
	seen := 0
	told := func(want ...string) {
		t.Helper()
		var lines []string
		page.until(strings.Join(want, ", "), func() bool {
			lines = value[[]string](page, "touched")
			return len(lines) >= seen+len(want)
		})
		assert.ElementsMatch(t, want, lines[seen:])
		seen = len(lines)
	}

	page.touch(start, image.Pt(100, 300))
	page.touch(start, image.Pt(100, 300), image.Pt(200, 600))
	page.touch(move, image.Pt(40, 250), image.Pt(300, 700)) // which would zoom
	page.touch(input.DispatchTouchEventTypeTouchEnd)
	told("0 (100,60) (40,10)", "1 (200,360) (300,460)")
	assert.Equal(t, []float64{1, 0, 0}, value[[]float64](page, "[visualViewport.scale, scrollX, scrollY]"))

	value[bool](page, `["pointerdown", "pointerup"].every((kind) => document.querySelector("canvas").dispatchEvent(
		new PointerEvent(kind, {pointerType: "touch", pointerId: 77, clientX: 5, clientY: 245})))`)
	told("2 (5,5) (5,5)") // between two ticks

	page.touch(start, image.Pt(60, 300))
	page.touch(input.DispatchTouchEventTypeTouchCancel)
	told("3 (60,60) (60,60)")

	page.touch(start, image.Pt(70, 300))
	value[bool](page, `dispatchEvent(new Event("blur"))`)
	told("4 (70,60) (70,60)")
	page.touch(input.DispatchTouchEventTypeTouchEnd)

	page.do(chromedp.KeyEvent(kb.Escape))
	page.untilTrue(`maidRecording().includes("up escape")`)

	recording := assertReplaysNatively(t, page, program+"/assets/scene.maid")
	first := regexp.MustCompile(`(\d+) down finger 0`).FindStringSubmatch(recording)[1]
	assert.Contains(t, recording, "\n"+first+" move 100 60\n"+first+" down mouse-left\n")
}

func TestTheTopDownGameIsPlayedAndSavedByTouch(t *testing.T) {
	const start, end = input.DispatchTouchEventTypeTouchStart, input.DispatchTouchEventTypeTouchEnd
	const litButton, heroRed = "#b07828", "#ff4040"
	page := open(t, site(t, "./examples/grove"), "?hash", image.Pt(800, 480))
	tap := func(x, y int) {
		page.touch(start, image.Pt(x, y))
		page.touch(end)
	}
	choose := func(y int) {
		page.untilMoreFrames(5)
		tap(400, 30)
		page.untilPixel(290, 175, litButton)
		tap(400, y)
	}
	page.do(chromedp.EmulateViewport(800, 480, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Reload())
	page.untilShown()
	marker := func() (x int) { // the hero's, on the minimap
		shot := page.screenshot()
		for x = 660; x < 790 && hex(shot.At(x, 62)) != heroRed; x++ {
		}
		return x
	}
	page.touch(start, image.Pt(200, 300))
	page.touch(input.DispatchTouchEventTypeTouchMove, image.Pt(140, 300))
	page.until("the hero walks west", func() bool { return marker() < 718 })
	page.touch(end)
	choose(243) // Save
	page.untilMoreFrames(30)
	saved := marker()

	page.do(chromedp.Reload())
	page.untilShown()
	choose(311) // Load
	page.until("the hero is at the saved place", func() bool { return marker() == saved })
}
