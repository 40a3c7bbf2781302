// Peers times maid beside pixman, SDL2's software blitter and x/image, each on
// two threads, and prints a table. Its arguments, if any, name the scenes to run.
//
//	go run -C bench/peers .
package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"log"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"example.com/maid/bench/baseline"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/measure"
)

// scene is a script in bench/scenes, and how many times as fast maid aims to be on it.
type scene struct {
	name   string
	frames int
	target float64
}

var scenes = []scene{
	{"novel", 3000, 2}, {"keyed-10k", 2000, 5}, {"tinted-10k", 500, 4}, {"swarm-100k", 800, 3.5}, {"swarm-1m", 200, 6}, {"spin-1k", 400, 8},
}

const (
	threads = 2
	rounds  = 5
	// The peers draw so many of a scene's frames in turn, so many ticks apart.
	lists, listSpacing = 4, 8
)

// drawer times as many frames as it is given room for, and returns the last.
type drawer func(times []measure.Millis) *image.RGBA

func main() {
	log.SetFlags(0)
	fmt.Println("| Scene | maid, ms | by the wall | pixman, ms | SDL2, ms | x/image, ms | Times as fast | Target |")
	fmt.Println("|---|---|---|---|---|---|---|---|")
	for _, s := range scenes {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], s.name) {
			if err := s.compare(); err != nil {
				log.Fatalf("%s: %v", s.name, err)
			}
		}
	}
}

func (s scene) compare() error {
	src, err := source.Open("../scenes/"+s.name+".maid", source.Options{})
	if err != nil {
		return err
	}
	sprites, want, err := capture(src)
	if err != nil {
		return err
	}
	native := newNativeScene(want.Rect.Size(), sprites)
	peers := map[string][]drawer{"pixman": {native.pixman()}, "x/image": {xImage(want.Rect, sprites)}}
	if !slices.ContainsFunc(sprites[0], func(s baseline.Sprite) bool { return s.Warp != nil }) {
		peers["SDL2"] = native.sdl() // it cannot turn a sprite with filtering
	}
	// All take turns, so that a busy spell of the machine falls on each alike.
	times := map[string][]measure.Millis{}
	for range rounds {
		debug.FreeOSMemory()
		maid, err := measure.Frames(context.Background(), src, runner.Config{Workers: threads}, s.frames)
		if err != nil {
			return err
		}
		times["maid"], times["wall"] = append(times["maid"], maid.Median), append(times["wall"], maid.Mean)
		for name, ways := range peers {
			ms, err := best(ways, want)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			times[name] = append(times[name], ms)
		}
	}
	s.printRow(times)
	return nil
}

func (s scene) printRow(times map[string][]measure.Millis) {
	fmt.Printf("| `%s` | %.3g | %.3g |", s.name, median(times["maid"]), median(times["wall"]))
	fastest := measure.Millis(math.Inf(1))
	for _, name := range []string{"pixman", "SDL2", "x/image"} {
		if times[name] == nil {
			fmt.Print(" none |")
		} else {
			fmt.Printf(" %.3g |", median(times[name]))
			fastest = min(fastest, median(times[name]))
		}
	}
	fmt.Printf(" %.1f | %g |\n", fastest/median(times["maid"]), s.target)
}

func median(times []measure.Millis) measure.Millis {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// capture returns some draw lists, and maid's picture of the last.
func capture(src *source.Source) (sprites [][]baseline.Sprite, last *image.RGBA, err error) {
	r, err := runner.New(src, runner.Config{})
	for err == nil && len(sprites) < lists {
		if err = r.Step(nil); err == nil && r.Ticks()%listSpacing == 0 {
			var list []baseline.Sprite
			list, err = baseline.Capture(r)
			sprites = append(sprites, list)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return sprites, &image.RGBA{Pix: bytes.Clone(r.Frame().Pix), Stride: r.Frame().Stride, Rect: r.Frame().Rect}, nil
}

// best returns the lowest median of some ways to draw, each run for about half a second.
func best(ways []drawer, want *image.RGBA) (measure.Millis, error) {
	lowest := measure.Millis(math.Inf(1))
	for _, draw := range ways {
		trial := make([]measure.Millis, lists)
		if err := checkSame(draw(trial), want); err != nil {
			return 0, err
		}
		times := make([]measure.Millis, max(int(500/slices.Min(trial)), lists))
		draw(times)
		lowest = min(lowest, median(times))
	}
	return lowest, nil
}

// checkSame allows for other rounding, and for filtering premultiplied texels.
func checkSame(got, want *image.RGBA) error {
	const meanLimit = 2 // levels
	sum := 0.0
	for i := range got.Pix {
		sum += math.Abs(float64(got.Pix[i]) - float64(want.Pix[i]))
	}
	if mean := sum / float64(len(got.Pix)*3/4); mean > meanLimit {
		return fmt.Errorf("its picture is %.2f levels from maid's on average", mean)
	}
	return nil
}

func xImage(bounds image.Rectangle, sprites [][]baseline.Sprite) drawer {
	canvas := image.NewRGBA(bounds)
	var painters [threads]baseline.XImage
	return func(times []measure.Millis) *image.RGBA {
		for frame := range times {
			start := time.Now()
			var bands sync.WaitGroup
			for i := range painters {
				band := image.Rect(0, i*bounds.Dy()/threads, bounds.Dx(), (i+1)*bounds.Dy()/threads)
				bands.Go(func() { painters[i].Draw(canvas.SubImage(band).(*image.RGBA), sprites[frame%lists]) })
			}
			bands.Wait()
			times[frame] = measure.MillisOf(time.Since(start))
		}
		return canvas
	}
}
