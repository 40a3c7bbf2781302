package bench_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// BenchmarkLibrary times what Go programs do with many objects. Each case is to
// be compared with the plain one. This file uses the public API alone.
func BenchmarkLibrary(b *testing.B) {
	for _, c := range append([]libraryCase{
		{"plain", func(w *ecs.World) ecs.SystemFunc { return newCrowd(w, 1).move }},
		{"atlas", func(w *ecs.World) ecs.SystemFunc { return newCrowd(w, 64).move }},
		{"churn", func(w *ecs.World) ecs.SystemFunc { return newCrowd(w, 1).churn }},
		{"map", func(w *ecs.World) ecs.SystemFunc { return scrollingMap(w, 1) }},
		{"zoomed-map", func(w *ecs.World) ecs.SystemFunc { return scrollingMap(w, 1.25) }},
		{"still", stillCrowd},
	}, componentCases()...) {
		b.Run(c.name, func(b *testing.B) {
			e, err := engine.New(engine.Config{Files: films})
			require.NoError(b, err)
			e.AddSystem("user", c.setUp(e.World()))
			timeSteps(b, e)
		})
	}
}

// timeSteps reports the median step, and the median of each system.
func timeSteps(b *testing.B, e *engine.Engine) {
	const settling, most = 30, 1 << 12
	for range settling {
		require.NoError(b, e.Step())
	}
	times := map[string][]time.Duration{"median": make([]time.Duration, 0, most)}
	for _, system := range e.Schedule().Timings() {
		times[system.Name] = make([]time.Duration, 0, most)
	}
	note := func(name string, took time.Duration) {
		if len(times[name]) < most {
			times[name] = append(times[name], took)
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		began := time.Now()
		if err := e.Step(); err != nil {
			b.Fatal(err)
		}
		note("median", time.Since(began))
		for _, system := range e.Schedule().Timings() {
			note(system.Name, system.Took)
		}
	}
	for name, all := range times {
		slices.Sort(all)
		b.ReportMetric(float64(all[len(all)/2].Microseconds()), name+"-µs")
	}
}

const (
	population = 200_000
	atlasSlot  = 1
)

// setAtlas makes 8 by 8 cells, each of one colour and with the alpha of a shape.
func setAtlas(w *ecs.World, side int, alpha func(x, y float64) float64) {
	m := image.NewNRGBA(image.Rect(0, 0, 8*side, 8*side))
	for y := range 8 * side {
		for x := range 8 * side {
			a := 255 * min(max(alpha(float64(x%side)+0.5, float64(y%side)+0.5), 0), 1)
			m.SetNRGBA(x, y, color.NRGBA{uint8(x / side * 32), uint8(y / side * 32), 200, uint8(a)})
		}
	}
	if err := w.SetImage(atlasSlot, m, components.NoColorkey); err != nil {
		panic(err)
	}
}

func cell(n, side int32) components.Surface {
	source := components.Rect{X: n % 8 * side, Y: n / 8 * side, W: side, H: side}
	return components.Surface{Slot: atlasSlot, Source: source}
}

type velocity struct{ X, Y float32 }

// crowd is smooth discs of 8 pixels that bounce around the canvas.
type crowd struct {
	w          *ecs.World
	velocities ecs.Column[velocity]
	random     *rand.Rand
	pictures   int32
	members    []components.Handle
	next       components.Handle
	bounce     func(ecs.Batch)
}

func emptyCrowd(w *ecs.World, pictures int32) *crowd {
	setAtlas(w, 8, func(x, y float64) float64 { return 4.25 - math.Hypot(x-4, y-4) })
	c := &crowd{w: w, velocities: ecs.ColumnOf[velocity](w), pictures: pictures}
	c.random, c.bounce = rand.New(rand.NewPCG(1, 2)), c.bounceBatch
	return c
}

func newCrowd(w *ecs.World, pictures int32) *crowd {
	c := emptyCrowd(w, pictures)
	for range population {
		c.members = append(c.members, c.add())
	}
	return c
}

func (c *crowd) add() components.Handle {
	random := c.random
	c.next++
	c.w.Draw(c.next, cell(random.Int32N(c.pictures), 8), 800*random.Float32()-4, 600*random.Float32()-4)
	c.velocities.Set(c.next, velocity{4*random.Float32() - 2, 4*random.Float32() - 2})
	return c.next
}

func (c *crowd) move(w *ecs.World) error {
	w.Parallel(c.bounce)
	return nil
}

func (c *crowd) bounceBatch(b ecs.Batch) {
	places, velocities := c.w.Transform.Write(b), c.velocities.Write(b)
	for i := range velocities {
		p, v := &places[i], &velocities[i]
		p.X, p.Y = p.X+v.X, p.Y+v.Y
		if p.X < -8 || p.X > 800 {
			v.X = -v.X
		}
		if p.Y < -8 || p.Y > 600 {
			v.Y = -v.Y
		}
	}
}

// churn also replaces one member in a hundred, at any depth, with one in front.
func (c *crowd) churn(w *ecs.World) error {
	for range population / 100 {
		member := &c.members[c.random.IntN(population)]
		w.Erase(*member)
		*member = c.add()
	}
	return c.move(w)
}

// scrollingMap is still tiles of 16 pixels, a hundredth of them on the canvas.
func scrollingMap(w *ecs.World, zoom float32) ecs.SystemFunc {
	const columns, side = 500, 16
	setAtlas(w, side, func(_, _ float64) float64 { return 1 })
	for n := range int32(population) {
		w.Draw(components.Handle(n), cell(n*7%64, side), float32(n%columns*side), float32(n/columns*side))
	}
	camera := components.Camera{Range: components.Range{Count: population}, Pose: components.NeutralPose()}
	camera.Pose.Scale.X, camera.Pose.Scale.Y = zoom, zoom
	tick := 0
	return func(w *ecs.World) error {
		tick = (tick + 1) % 2000
		camera.Pose.Translation = components.Vector{X: float32(-3 * tick), Y: float32(-2 * tick)}
		w.SetCamera(camera)
		return nil
	}
}

// stillCrowd has a system that only looks.
func stillCrowd(w *ecs.World) ecs.SystemFunc {
	newCrowd(w, 1)
	return func(w *ecs.World) error {
		for h := range components.Handle(5) {
			w.Transform.Get(h)
		}
		return nil
	}
}
