package bench

import (
	"fmt"
	"image/color"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// dialogueScene has ten pictures of 1280x720, and turns a page every three seconds, for ever.
func dialogueScene(b *testing.B) *runner.Runner {
	files, script := scenetest.Files{}, "screen 1280 720;"
	for n := range 10 {
		files[fmt.Sprint(n)] = gametest.Picture(picture.BMP, 1280, 720, func(x, y int) color.NRGBA {
			return color.NRGBA{R: uint8(x), G: uint8(y), B: uint8(x * y * n), A: 255}
		})
		script += fmt.Sprintf(`load "%d" %[1]d -1;`, n)
	}
	script += `again:; add $n $n 1; mod $slot $n 10; draw 1 $slot 0 0 0 0 0 0; page 0; text 0 $n
		text 0 "` + strings.Repeat(" A line of dialogue.", 8) + `"; sleep 1400; pause 0; jmp again`
	return scenetest.Start(b, script, files, runner.Config{}).Until(2500).Runner
}

// BenchmarkSnapshot takes one in memory, and reports its size as a file.
func BenchmarkSnapshot(b *testing.B) {
	for name, open := range map[string]func(*testing.B) *runner.Runner{
		"dialogue": dialogueScene,
		"swarm-1m": func(b *testing.B) *runner.Runner { return start(b, scene(b, "swarm-1m"), runner.Config{}) },
	} {
		b.Run(name, func(b *testing.B) {
			r := open(b)
			state, err := r.Snapshot()
			require.NoError(b, err)
			file, err := state.Encode()
			require.NoError(b, err)
			for b.Loop() {
				if _, err := r.Snapshot(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(file))/1000, "file-KB")
		})
	}
}

// BenchmarkRewind plays an hour, and then times one step back.
func BenchmarkRewind(b *testing.B) {
	liveHeap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	r := dialogueScene(b)
	before := liveHeap()
	r.KeepPast()
	for range 3600 * r.Config().FPS {
		require.NoError(b, r.Step(nil))
	}
	history := liveHeap() - before
	for b.Loop() {
		require.NoError(b, r.Back(b.Context(), r.Ticks()-1))
	}
	b.ReportMetric(history, "history-MiB")
}
