package bench

import (
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/maid/bench/baseline"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world"
)

var sceneNames = []string{
	"novel", "zoom-1080p", "tiles-1080p", "sparks-50k", "bunnies-100k", "mixed-10k",
	"tinted-10k", "spin-1k", "keyed-10k", "swarm-100k", "swarm-1m",
	"actors", "dissolve", "letters", "pixel-art", "tilt", "overview", "smoke", "bullets", "parallax",
}

// scene returns the text of one of the scenes, after some replacements.
func scene(t testing.TB, name string, oldNew ...string) string {
	script, err := os.ReadFile("scenes/" + name + ".maid")
	require.NoError(t, err)
	return strings.NewReplacer(oldNew...).Replace(string(script))
}

// start runs a script's first frame.
func start(t testing.TB, script string, c runner.Config) *runner.Runner {
	src, err := source.FromBytes(os.DirFS("scenes"), "bench.maid", []byte(script), source.Options{})
	require.NoError(t, err)
	r, err := runner.New(src, c)
	require.NoError(t, err)
	require.NoError(t, r.Step(nil))
	return r
}

var inFull = runner.Config{Omit: world.OmitNothing}

// timeFrames reports the mean frame, the median, and the mean of each system.
func timeFrames(b *testing.B, r *runner.Runner) {
	b.ReportAllocs()
	totals, frames := make([]time.Duration, len(r.Schedule.Timings())), make([]time.Duration, 0, 1<<16)
	for b.Loop() {
		if err := r.Step(nil); err != nil {
			b.Fatal(err)
		}
		var frame time.Duration
		for i, t := range r.Schedule.Timings() {
			totals[i], frame = totals[i]+t.Took, frame+t.Took
		}
		if len(frames) < cap(frames) {
			frames = append(frames, frame)
		}
	}
	slices.Sort(frames)
	b.ReportMetric(float64(frames[len(frames)/2]), "median-ns/op")
	for i, t := range r.Schedule.Timings() {
		b.ReportMetric(float64(totals[i])/float64(b.N), t.Name+"-ns/op")
	}
}

func BenchmarkScene(b *testing.B) {
	for _, name := range sceneNames {
		b.Run(name, func(b *testing.B) { timeFrames(b, start(b, scene(b, name), inFull)) })
	}
}

// BenchmarkXImage draws the sprites of Scene/tinted-10k with x/image.
func BenchmarkXImage(b *testing.B) {
	r := start(b, scene(b, "tinted-10k"), inFull)
	sprites, err := new(baseline.Pictures).Capture(r)
	require.NoError(b, err)
	canvas, painter := image.NewRGBA(r.Frame().Rect), new(baseline.XImage)
	for b.Loop() {
		painter.Draw(canvas, sprites)
	}
}

func BenchmarkObjects(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 500_000, 1_000_000, 5_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			timeFrames(b, start(b, scene(b, "swarm-1m", "1000001", fmt.Sprint(n+1)), inFull))
		})
	}
}

// BenchmarkCanvas covers each canvas as densely as keyed-10k does 800x600.
func BenchmarkCanvas(b *testing.B) {
	for _, size := range []image.Point{{800, 600}, {3840, 2160}} {
		b.Run(fmt.Sprintf("%dx%d", size.X, size.Y), func(b *testing.B) {
			w, h := size.X+72, size.Y+72
			script := scene(b, "keyed-10k", "872", fmt.Sprint(w), "672", fmt.Sprint(h),
				"10001", fmt.Sprint(10_000*w*h/872/672+1),
				`load "back.png" 1 -1`, fmt.Sprintf("screen %d %d\ncreate 1 %[1]d %[2]d 2", size.X, size.Y))
			timeFrames(b, start(b, script, inFull))
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*size.X*size.Y), "ns/pixel")
		})
	}
}

const (
	loopLine = "loop-translate $handle 1001 $dx $dy 0"

	// Multiplying by a number that is prime to a million visits every handle.
	shuffledHandles = "add $shuffled $shuffled 618033\nmod $shuffled $shuffled 1000000\nadd $h $shuffled 1\ndraw $h "

	mixedComponents = loopLine + `
		random $kind 8
		and $is $kind 1
		jcc $is -1 uncolored
		color $handle 0 255 #ffffff
		uncolored:
		and $is $kind 2
		jcc $is -1 unposed
		translate $handle 3 4 0
		unposed:
		eq $is $kind 4
		jcc $is -1 mixed
		stop-loops $handle
		mixed:`

	// Each frame erases the 1,000 lowest handles but 0, and makes 1,000 above all others.
	churn = `lt $more $handle 100001
		jcc $more next -1
		mod $due $handle 1000
		eq $due $due 1
		jcc $due -1 next
		present
		sub $oldest $handle 100000
		erase $oldest 1000
		jmp next`
)

// BenchmarkCliff is to be compared with Scene/swarm-1m and, for churn, Scene/swarm-100k.
func BenchmarkCliff(b *testing.B) {
	for _, c := range []struct{ name, script string }{
		{
			"shuffled",
			scene(b, "swarm-1m", "draw $handle ", shuffledHandles, "loop-translate $handle", "loop-translate $h"),
		},
		{"mixed", scene(b, "swarm-1m", loopLine, mixedComponents)},
		{"churn", scene(b, "swarm-100k", "lt $more $handle 100001", churn)},
	} {
		b.Run(c.name, func(b *testing.B) { timeFrames(b, start(b, c.script, inFull)) })
	}
}

// BenchmarkChanges draws only what has changed, as every command but bench does.
func BenchmarkChanges(b *testing.B) {
	still := scene(b, "swarm-100k", loopLine, "")
	b.Run("none", func(b *testing.B) { timeFrames(b, start(b, still, runner.Config{})) })
	b.Run("one-mover", func(b *testing.B) {
		timeFrames(b,
			start(b, still+"draw 200000 2 0 0 0 0 100 100\nloop-translate 200000 1001 300 200 0", runner.Config{}))
	})
}

// BenchmarkText reveals pages of outlined text over the novel scene, again and again.
func BenchmarkText(b *testing.B) {
	const pages = "again:\npage 0\ntext 0 \"%s\"\npause 0\njmp again\n"
	b.Run("without", func(b *testing.B) { timeFrames(b, start(b, scene(b, "novel"), inFull)) })
	b.Run("with", func(b *testing.B) {
		page := strings.Repeat("今夜は灯籠流しの祭りです。 Lanterns drift over the lake. ", 3)
		timeFrames(b, start(b, scene(b, "novel")+fmt.Sprintf(pages, page), inFull))
	})
}
