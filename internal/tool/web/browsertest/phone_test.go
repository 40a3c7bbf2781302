package browsertest

import (
	"image"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Where things lie on the phone.
var (
	onThePicture = image.Pt(195, 120)
	onHistory    = image.Pt(55, 690)
	onSave       = image.Pt(148, 690)
	onLoad       = image.Pt(242, 690)
	onClose      = image.Pt(345, 30)
)

// thumb reads a story by touch alone. It knows what is on show as a screen reader does.
type thumb struct{ tab }

func (t thumb) text() string {
	return value[string](t.tab, `document.getElementById("maid-text")?.textContent ?? ""`)
}

func (t thumb) offers(option string) bool {
	names := value[[]string](t.tab, `[...document.querySelectorAll("#maid-options button")].map((b) => b.textContent)`)
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, option) })
}

func (t thumb) sees(words string) {
	t.tb.Helper()
	t.until(words, func() bool { return strings.Contains(t.text(), words) })
}

func (t thumb) tap(at image.Point) {
	t.do(chromedp.TapXY(float64(at.X), float64(at.Y)))
	t.settle()
}

// tapLit finds the button that has the colour of a lit one.
func (t thumb) tapLit() {
	t.tb.Helper()
	const lit, x = "#e9b866", 290
	t.settle()
	shown, area := t.screenshot(), image.Rectangle{}
	for y := range phone.Y {
		if hex(shown.At(x, y)) == lit {
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	require.GreaterOrEqual(t.tb, area.Dy(), 40, "the height of a button")
	t.tap(area.Min.Add(area.Size().Div(2)))
}

func (t thumb) swipe(from, to image.Point) {
	t.touch(input.DispatchTouchEventTypeTouchStart, from)
	t.touch(input.DispatchTouchEventTypeTouchMove, from.Add(to).Div(2))
	t.touch(input.DispatchTouchEventTypeTouchMove, to)
	t.touch(input.DispatchTouchEventTypeTouchEnd)
}

func (t thumb) readsTo(what string, holds func() bool) {
	t.tb.Helper()
	t.until(what, func() bool {
		if holds() {
			return true
		}
		t.tap(onThePicture)
		return false
	})
}

func (t thumb) readsToOption(option string) {
	t.tb.Helper()
	t.readsTo(option, func() bool { return t.offers(option) })
}

func TestTheExampleStoryIsReadOnAPhone(t *testing.T) {
	site := shipped(t, "examples/story/lanterns.maid", "--translation", "examples/story/de.po")
	r := thumb{open(t, http.FileServerFS(site), "", phone)}
	r.do(chromedp.EmulateViewport(int64(phone.X), int64(phone.Y), chromedp.EmulateMobile, chromedp.EmulateTouch),
		chromedp.Reload())
	r.sees("The Last Lantern")
	r.tapLit()
	for _, option := range []string{"A paper lantern", "A grilled fish"} {
		r.readsToOption(option)
		r.tapLit()
	}
	r.readsToOption("Step around it")
	r.tap(onSave)
	r.sees("Save")
	r.tapLit()
	r.readsToOption("Step around it")
	r.tapLit()
	const later = "lights the candle"
	r.readsTo(later, func() bool { return strings.Contains(r.text(), later) })

	const first = "The festival starts"
	r.tap(onHistory)
	r.sees("History")
	assert.NotContains(t, r.text(), first)
	r.swipe(image.Pt(195, 100), image.Pt(195, 700))
	r.sees(first)
	r.tap(onClose)
	r.sees(later)

	value[bool](r.tab, "globalThis.isFirstVisit = true")
	r.do(chromedp.Reload())
	r.untilTrue("!globalThis.isFirstVisit")
	r.sees(later)
	r.tap(onLoad)
	r.until("the slot", func() bool { return r.offers("1, 2") })
	r.tapLit()
	r.readsToOption("Step around it")
	r.tapLit()
	r.readsTo("the end", func() bool { return strings.Contains(r.text(), "The end: Next Year") })

	r.readsToOption("Continue")
	assert.Contains(t, r.text(), "The Last Lantern")
}
