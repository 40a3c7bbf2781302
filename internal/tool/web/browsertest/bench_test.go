package browsertest

import (
	"flag"
	"image"
	"net/http"
	"path"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

var builtSite = flag.String("site", "", "a folder from \"maid web\", for BenchmarkFrame to time instead")

// BenchmarkFrame reports the processor time that a page's own thread spends on a frame: the tick,
// the input, and handing the pixels to WebGL. Each turn of its loop is 60 frames.
func BenchmarkFrame(b *testing.B) {
	if *builtSite != "" {
		timeFrames(b, http.FileServer(http.Dir(*builtSite)))
		return
	}
	for _, scene := range []string{
		demo, "examples/arcade",
		"bench/scenes/keyed-10k.maid", "bench/scenes/dissolve.maid", "bench/scenes/zoom-1080p.maid",
	} {
		b.Run(path.Base(scene), func(b *testing.B) { timeFrames(b, site(b, scene)) })
	}
}

func timeFrames(b *testing.B, site http.Handler) {
	page := open(b, site, "", image.Pt(800, 600))
	threadTime := performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}
	_, err := chromedp.Call(page.ctx, performance.Enable, threadTime)
	require.NoError(b, err)
	page.untilMoreFrames(60) // the browser optimizes the code meanwhile

	first, start := page.frames(), page.busySeconds()
	for b.Loop() {
		page.untilMoreFrames(60)
	}
	frames, busy := page.frames()-first, page.busySeconds()-start
	b.ReportMetric(1000*busy/float64(frames), "ms/frame")
	b.ReportMetric(0, "ns/op")
}

func (t tab) busySeconds() float64 {
	result, err := chromedp.Call(t.ctx, performance.GetMetrics, cdp.Empty{})
	require.NoError(t.tb, err)
	for _, metric := range result.Metrics {
		if metric.Name == "TaskDuration" {
			return metric.Value
		}
	}
	t.tb.Fatal("the browser does not tell its time")
	return 0
}
