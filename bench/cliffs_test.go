package bench_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// These time what a component adds to a scene. Each case is to be compared with
// the first of its benchmark. This file uses the public API alone.

const troop = 50_000

func runCase(b *testing.B, name string, setUp func(*ecs.World) ecs.SystemFunc) {
	b.Run(name, func(b *testing.B) {
		e, err := engine.New(engine.Config{})
		require.NoError(b, err)
		e.AddSystem("user", setUp(e.World()))
		timeSteps(b, e)

		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc>>20), "heap-MiB")
		runtime.KeepAlive(e)
	})
}

// placings give the nth sprite one more component. The parents all lie at the origin.
var placings = []struct {
	name  string
	extra func(w *ecs.World, n int) any
}{
	{"plain", func(*ecs.World, int) any { return components.SamplingSmooth }},
	{"pivot", func(*ecs.World, int) any { return components.Pivot{X: 0.5, Y: 1} }},
	{"flip", func(_ *ecs.World, n int) any { return components.Flip{X: n%2 == 0, Y: n%7 == 0} }},
	{"one-parent", func(w *ecs.World, _ int) any { return childOf(w, 0) }},
	{"100-parents", func(w *ecs.World, n int) any { return childOf(w, n%100) }},
	{"parent-of-5", func(w *ecs.World, n int) any { return childOf(w, n/5) }},
}

func childOf(w *ecs.World, parent int) components.Parent {
	w.Transform.Set(components.Handle(parent), components.Transform{})
	return components.Parent{Handle: components.Handle(parent)}
}

func setDiscs(w *ecs.World) {
	setAtlas(w, 8, func(x, y float64) float64 { return 4.25 - math.Hypot(x-4, y-4) })
}

// scatter spawns discs all over the canvas.
func scatter(w *ecs.World, count int, extra func(*ecs.World, int) any) {
	setDiscs(w)
	random := rand.New(rand.NewPCG(1, 2))
	for n := range count {
		at := components.Transform{X: 800 * random.Float32(), Y: 600 * random.Float32()}
		w.Spawn(0, cell(0, 8), at, velocity{4*random.Float32() - 2, 4*random.Float32() - 2}, extra(w, n))
	}
}

// pacing returns a system that walks a new object to and fro.
func pacing(w *ecs.World, values ...any) ecs.SystemFunc {
	walker, tick := w.Spawn(1, values...), 0
	return func(w *ecs.World) error {
		tick++
		w.Transform.Set(walker, components.Transform{X: float32(400 + max(tick%400-200, 200-tick%400)), Y: 400})
		return nil
	}
}

func inGrid(n int) components.Transform {
	return components.Transform{X: float32(n % 250 * 64), Y: float32(n / 250 * 64)}
}

func BenchmarkMoving(b *testing.B) {
	for _, p := range placings {
		runCase(b, p.name, func(w *ecs.World) ecs.SystemFunc {
			scatter(w, troop, p.extra)
			c := &crowd{w: w, velocities: ecs.ColumnOf[velocity](w)}
			c.bounce = func(b ecs.Batch) {
				if c.velocities.Read(b) == nil {
					w.Transform.Write(b) // parents count as moving too
				}
				c.bounceBatch(b)
			}
			return c.move
		})
	}
}

// BenchmarkScrolling has still sprites, nearly all off the canvas, under a camera that moves.
func BenchmarkScrolling(b *testing.B) {
	field := func(w *ecs.World, extra func(*ecs.World, int) any) ecs.SystemFunc {
		setDiscs(w)
		for n := range troop {
			w.Spawn(0, cell(0, 8), inGrid(n), extra(w, n))
		}
		return pacing(w, components.Focus{})
	}
	for _, p := range placings {
		runCase(b, p.name, func(w *ecs.World) ecs.SystemFunc { return field(w, p.extra) })
	}
	runCase(b, "turned", func(w *ecs.World) ecs.SystemFunc {
		pose := components.NeutralPose()
		pose.Rotation = components.Rotation{Axis: components.Vector{Z: 1}, Degrees: 1}
		return field(w, func(*ecs.World, int) any { return pose })
	})
	runCase(b, "spawning", func(w *ecs.World) ecs.SystemFunc {
		scroll, shot := field(w, placings[0].extra), []any{cell(1, 8)}
		last := w.Spawn(2, shot...)
		return func(w *ecs.World) error {
			w.Erase(last)
			last = w.Spawn(2, shot...)
			return scroll(w)
		}
	})
}

func spawnLevel(w *ecs.World, side int, more ...any) {
	const slot, tile = 2, 16
	sheet := image.NewGray(image.Rect(0, 0, 8*tile, tile))
	for i := range sheet.Pix {
		sheet.Pix[i] = uint8(i * 7)
	}
	if err := w.SetImage(slot, sheet, components.NoColorkey); err != nil {
		panic(err)
	}
	level := components.NewTileMap(side, side)
	for i := range level.Tiles {
		level.Tiles[i] = components.Tile(1 + i%7)
	}
	w.Spawn(0, append(more, level, components.Surface{Slot: slot, Source: components.Rect{W: tile, H: tile}})...)
}

func BenchmarkOneMover(b *testing.B) {
	still := func(name string, setUp func(*ecs.World)) {
		runCase(b, name, func(w *ecs.World) ecs.SystemFunc {
			setDiscs(w)
			setUp(w)
			return pacing(w, cell(1, 8))
		})
	}
	still("plain", func(w *ecs.World) { scatter(w, troop, placings[0].extra) })
	still("children", func(w *ecs.World) { scatter(w, troop, placings[4].extra) })
	still("plain-8000", func(w *ecs.World) { scatter(w, 8000, placings[0].extra) })
	still("texts-8000", func(w *ecs.World) {
		scatter(w, 8000, func(_ *ecs.World, n int) any { return components.Text{String: fmt.Sprint(n), Size: 8} })
	})
	still("plain-2000", func(w *ecs.World) { scatter(w, 2000, placings[0].extra) })
	still("tile-map", func(w *ecs.World) { spawnLevel(w, 512) })
	still("panels-200", func(w *ecs.World) {
		scatter(w, 200, func(*ecs.World, int) any {
			return components.Panel{W: 40, H: 20, Left: 2, Top: 2, Right: 2, Bottom: 2}
		})
	})
}

// BenchmarkMinimap has a still picture or map, at an eighth of its size, over a map that scrolls.
func BenchmarkMinimap(b *testing.B) {
	small := components.NeutralPose()
	small.Scale.X, small.Scale.Y = 0.125, 0.125
	for _, kind := range []string{"picture", "tiles"} {
		for i, sampling := range []components.Sampling{components.SamplingNearest, components.SamplingAveraged} {
			runCase(b, kind+"-"+[]string{"nearest", "averaged"}[i], func(w *ecs.World) ecs.SystemFunc {
				spawnLevel(w, 512)
				if kind == "tiles" {
					spawnLevel(w, 80, small, sampling, components.Fixed{})
				} else {
					setAtlas(w, 160, func(_, _ float64) float64 { return 1 })
					w.Spawn(0, components.Surface{Slot: atlasSlot}, small, sampling, components.Fixed{})
				}
				return pacing(w, components.Focus{})
			})
		}
	}
}

// BenchmarkLabels scrolls over texts, nearly all of which is off the canvas.
func BenchmarkLabels(b *testing.B) {
	for _, count := range []int{1600, 16_000} {
		runCase(b, fmt.Sprint("short-", count), func(w *ecs.World) ecs.SystemFunc {
			for n := range count {
				w.Spawn(0, components.Text{String: fmt.Sprint("Unit ", n)}, inGrid(n))
			}
			return pacing(w, components.Focus{})
		})
	}
	for _, lines := range []int{60, 600} {
		runCase(b, fmt.Sprint("log-", lines), func(w *ecs.World) ecs.SystemFunc {
			log, tick := w.Spawn(0, components.Text{String: strings.Repeat("One more line of the log\n", lines)}), 0
			return func(w *ecs.World) error {
				tick++
				w.Transform.Edit(log).Y = float32(-5 * tick % (20 * lines))
				return nil
			}
		})
	}
}
