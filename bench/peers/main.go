// Peers times maid beside pixman, SDL2's software blitter and x/image, each on
// two threads, and prints a table. Its arguments, if any, name the scenes to run.
//
//	go run -C bench/peers . [-kernel avx2] [SCENE...]
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"log"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"example.com/maid/bench/baseline"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/measure"
	"example.com/maid/internal/world"
)

// scene is a script in bench/scenes, and how many of its frames a round takes.
type scene struct {
	name   string
	frames int
}

var scenes = []scene{
	{"novel", 1200},
	{"zoom-1080p", 240},
	{"tiles-1080p", 480},
	{"sparks-50k", 240},
	{"bunnies-100k", 120},
	{"mixed-10k", 60},
	{"tinted-10k", 180},
	{"spin-1k", 120},
	{"keyed-10k", 1200},
	{"swarm-100k", 300},
	{"swarm-1m", 60},
	{"actors", 480},
	{"dissolve", 480},
	{"letters", 360},
	{"pixel-art", 360},
	{"tilt", 100},
	{"overview", 160},
	{"smoke", 60},
	{"bullets", 100},
	{"parallax", 480},
}

const (
	threads = 2
	rounds  = 5
	// The peers draw so many of a scene's frames in turn, so many ticks apart.
	lists, listSpacing = 4, 8
	// turn is about how long a peer draws in each round.
	turn measure.Millis = 300
)

// drawer times as many frames as it is given room for, and returns the last.
type drawer func(times []measure.Millis) *image.RGBA

// peer is a library, with the ways in which it can draw a scene. The fastest counts.
type peer struct {
	name  string
	ways  []drawer
	times []measure.Millis // of each round
}

func main() {
	log.SetFlags(0)
	kernelName := flag.String("kernel", "auto", "maid's kernel")
	flag.Parse()
	kernel, err := raster.KernelNamed(*kernelName)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("| Scene | maid (`%s`), ms | by the wall ", kernel.Name())
	fmt.Println("| pixman, ms | SDL2, ms | x/image, ms | Times as fast |")
	fmt.Println("|---|---|---|---|---|---|---|")
	for _, s := range scenes {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), s.name) {
			continue
		}
		if err := s.compare(runner.Config{Workers: threads, Kernel: kernel.Name()}); err != nil {
			log.Fatalf("%s: %v", s.name, err)
		}
	}
}

func (s scene) compare(config runner.Config) error {
	src, err := source.Open("../scenes/"+s.name+".maid", source.Options{})
	if err != nil {
		return err
	}
	sprites, want, err := capture(src)
	if err != nil {
		return err
	}
	peers := peersFor(want.Rect, sprites)
	// All take turns, so that a busy spell of the machine falls on each alike.
	var medians, means []measure.Millis
	for round := range rounds {
		debug.FreeOSMemory()
		maid, err := measure.Frames(context.Background(), src, config, s.frames)
		if err != nil {
			return err
		}
		medians, means = append(medians, maid.Median), append(means, maid.Mean)
		for _, p := range peers {
			if round > 0 && p.name == "x/image" {
				continue // it is too slow to be the one to beat
			}
			if err := p.takeTurn(want); err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
		}
	}
	s.printRow(median(medians), median(means), peers)
	return nil
}

// peersFor gives no ways to SDL2 where it would have to filter, nor to x/image
// where it would have to add.
func peersFor(canvas image.Rectangle, sprites [][]baseline.Sprite) []*peer {
	native := newNativeScene(canvas.Size(), sprites)
	pixman, sdl, x := &peer{name: "pixman", ways: native.pixman()}, &peer{name: "SDL2"}, &peer{name: "x/image"}
	if !slices.ContainsFunc(sprites[0], func(s baseline.Sprite) bool { return s.Warp != nil }) {
		sdl.ways = native.sdl()
	}
	if !slices.ContainsFunc(sprites[0], func(s baseline.Sprite) bool { return s.Adds }) {
		x.ways = []drawer{xImage(canvas, sprites)}
	}
	return []*peer{pixman, sdl, x}
}

func (s scene) printRow(maid, wall measure.Millis, peers []*peer) {
	fmt.Printf("| `%s` | %.3g | %.3g |", s.name, maid, wall)
	fastest := measure.Millis(math.Inf(1))
	for _, p := range peers {
		if p.ways == nil {
			fmt.Print(" none |")
			continue
		}
		fmt.Printf(" %.3g |", median(p.times))
		fastest = min(fastest, median(p.times))
	}
	fmt.Printf(" %.1f |\n", fastest/maid)
}

func median(times []measure.Millis) measure.Millis {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// capture returns some draw lists, and maid's picture of the last.
func capture(src *source.Source) (sprites [][]baseline.Sprite, last *image.RGBA, err error) {
	r, err := runner.New(src, runner.Config{Omit: world.OmitNothing})
	if err != nil {
		return nil, nil, err
	}
	var pictures baseline.Pictures
	for range lists {
		for range listSpacing {
			if err := r.Step(nil); err != nil {
				return nil, nil, err
			}
		}
		list, err := pictures.Capture(r)
		if err != nil {
			return nil, nil, err
		}
		sprites = append(sprites, list)
	}
	last = new(*r.Frame())
	last.Pix = slices.Clone(last.Pix)
	return sprites, last, nil
}

// takeTurn notes the lowest median among the peer's ways.
func (p *peer) takeTurn(want *image.RGBA) error {
	lowest := measure.Millis(math.Inf(1))
	for _, draw := range p.ways {
		times := make([]measure.Millis, lists)
		if err := checkSame(draw(times), want); err != nil {
			return err
		}
		if frames := int(turn / slices.Min(times)); frames > lists {
			times = make([]measure.Millis, frames)
			draw(times)
		}
		lowest = min(lowest, median(times))
	}
	p.times = append(p.times, lowest)
	return nil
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
