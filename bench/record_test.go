package bench

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/record"
)

// BenchmarkRecord records a square that moves over a gradient. Its live-MiB,
// the most heap seen after a collection, should not depend on the frame count.
func BenchmarkRecord(b *testing.B) {
	config := record.Config{Size: image.Pt(320, 240), FPS: 60, Guard: new(outfile.Guard)}
	sinks := []struct {
		name string
		open func(folder string) (record.Sink, error)
	}{
		{"gif", func(folder string) (record.Sink, error) {
			return record.Video(b.Context(), filepath.Join(folder, "run.gif"), config)
		}},
		{"y4m", func(string) (record.Sink, error) { return record.Y4M(io.Discard, config), nil }},
		{"png", func(folder string) (record.Sink, error) { return record.Frames(folder, config) }},
	}
	for _, sink := range sinks {
		for _, frames := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/frames=%d", sink.name, frames), func(b *testing.B) {
				var peak uint64
				for b.Loop() {
					s, err := sink.open(b.TempDir())
					require.NoError(b, err)
					peak = max(peak, recordMovingSquare(b, s, config.Size, frames))
				}
				b.ReportMetric(float64(peak)/(1<<20), "live-MiB")
			})
		}
	}
}

func recordMovingSquare(b *testing.B, sink record.Sink, size image.Point, frames int) (peakHeap uint64) {
	gradient, picture := image.NewRGBA(image.Rectangle{Max: size}), image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		gradient.SetRGBA(i%size.X, i/size.X, color.RGBA{uint8(i % size.X), uint8(i / size.X), 128, 255})
	}
	for n := range frames {
		copy(picture.Pix, gradient.Pix)
		square := image.Rect(0, 0, 40, 40).Add(image.Pt(3*n%size.X, 2*n%size.Y))
		draw.Draw(picture, square, image.White, image.Point{}, draw.Src)
		require.NoError(b, sink.Add(record.Frame{Picture: picture}))
		if n%250 == 249 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			peakHeap = max(peakHeap, stats.HeapAlloc)
		}
	}
	require.NoError(b, sink.Commit())
	return peakHeap
}
