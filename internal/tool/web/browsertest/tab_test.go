package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

const (
	root     = "../../../.."
	patience = 3 * time.Minute
)

var scratch string // lasts for all the tests

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "browsertest-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

var buildMaid = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-C", root, "-o", scratch, "./cmd/maid").CombinedOutput()
})

// maid runs the native command at the top of the repository, and returns its results.
func maid(tb testing.TB, args ...string) string {
	tb.Helper()
	complaints, err := buildMaid()
	require.NoError(tb, err, "%s", complaints)
	command := exec.CommandContext(tb.Context(), filepath.Join(scratch, "maid"), args...)
	command.Dir = root
	command.Stderr = tb.Output()
	results, err := command.Output()
	require.NoError(tb, err)
	return string(results)
}

// site builds a page, and returns a handler that serves it.
func site(tb testing.TB, args ...string) http.Handler {
	tb.Helper()
	need.Tools(tb, "chromium")
	folder := tb.TempDir()
	maid(tb, append([]string{"web", "-o", folder}, args...)...)
	return http.FileServer(http.Dir(folder))
}

// spy runs ahead of a page. It keeps the console's lines, those of touches apart, and listens to what goes to the speakers.
const spy = `
	const printed = [], touched = [];
	console.log = (line) => /^touch /.test(line) ? touched.push(line.replace("touch ", "")) : printed.push(line);

	let loudest = 0;
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (speakers) {
		const meter = connect.call(this, this.context.createAnalyser());
		const samples = new Float32Array(meter.fftSize);
		setInterval(() => {
			meter.getFloatTimeDomainData(samples);
			loudest = Math.max(loudest, ...samples);
		}, 20);
		return connect.call(this, speakers);
	};`

// tab is a browser with one page, which a server on loopback gives it.
type tab struct {
	tb  testing.TB
	ctx context.Context
}

func open(tb testing.TB, site http.Handler, query string, size image.Point) tab {
	server := httptest.NewServer(site)
	tb.Cleanup(server.Close)
	// chromedp adds --no-sandbox by itself for root, and only then.
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("autoplay-policy", "document-user-activation-required"))
	ctx, quit := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	tb.Cleanup(closeTab)

	t := tab{tb, ctx}
	t.resize(size)
	t.runFirst(spy)
	t.do(chromedp.Navigate(server.URL + "/" + query))
	return t
}

// runFirst runs a script ahead of each page that is loaded from now on.
func (t tab) runFirst(script string) {
	_, err := chromedp.Call(t.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	require.NoError(t.tb, err)
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.tb.Helper()
	require.NoError(t.tb, chromedp.Do(t.ctx, steps...))
}

func (t tab) resize(size image.Point) { t.do(chromedp.EmulateViewport(int64(size.X), int64(size.Y))) }

// value returns what a JavaScript expression gives.
func value[T any](t tab, expression string) T {
	t.tb.Helper()
	result, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](expression))
	require.NoError(t.tb, err)
	return result
}

// status returns what the page says over the canvas.
func (t tab) status() string {
	return value[string](t, `document.querySelector("#status:not([hidden]) #message")?.textContent ?? ""`)
}

func (t tab) until(what string, holds func() bool) {
	t.tb.Helper()
	for start := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > patience {
			t.screenshot()
			t.tb.Fatalf("gave up waiting for %s; the page says %q", what, t.status())
		}
	}
}

// untilTrue waits on through errors, since the page may be in the middle of a reload.
func (t tab) untilTrue(expression string) {
	t.tb.Helper()
	t.until(expression, func() bool {
		holds, err := chromedp.Run(t.ctx, chromedp.Evaluate[bool](expression))
		return err == nil && holds
	})
}

// frames returns how many the page has run, going by the end of its recording.
func (t tab) frames() int {
	return value[int](t, `Number(globalThis.maidRecording?.().match(/(\d+) end/)?.[1] ?? -1) + 1`)
}

func (t tab) untilMoreFrames(n int) {
	t.tb.Helper()
	goal := t.frames() + n
	t.until(fmt.Sprint(goal, " frames"), func() bool { return t.frames() >= goal })
}

// settle waits for longer than a choice ignores taps, and than the page takes to tell of a change.
func (t tab) settle() {
	value[bool](t, `globalThis.toDraw = 20,
		(function count() { if (--toDraw > 0) requestAnimationFrame(count) })(), true`)
	t.untilTrue("toDraw <= 0")
}

// screenshot also keeps the last picture of each test, for "go test -artifacts".
func (t tab) screenshot() image.Image {
	data, err := chromedp.Run(t.ctx, chromedp.CaptureScreenshot())
	require.NoError(t.tb, err)
	require.NoError(t.tb, os.WriteFile(filepath.Join(t.tb.ArtifactDir(), "page.png"), data, 0o666))
	picture, err := png.Decode(bytes.NewReader(data))
	require.NoError(t.tb, err)
	return picture
}

func (t tab) untilPixel(x, y int, want string) {
	t.tb.Helper()
	t.until(fmt.Sprint(want, " at ", x, y), func() bool { return hex(t.screenshot().At(x, y)) == want })
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// takes reports whether the page keeps a key from the browser.
func (t tab) takes(press map[string]any) bool {
	press["cancelable"] = true
	members, err := json.Marshal(press)
	require.NoError(t.tb, err)
	return value[bool](t, fmt.Sprintf(`["keydown", "keyup"].map((kind) =>
		!document.activeElement.dispatchEvent(new KeyboardEvent(kind, %s)))[0]`, members))
}
