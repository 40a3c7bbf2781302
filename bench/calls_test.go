package bench_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// BenchmarkCalls times a tick with one call, among still sprites that are nearly all off the canvas.
// Unless a call must look at every object, it should take as long in both worlds.
func BenchmarkCalls(b *testing.B) {
	const h, spare = 5, -1
	for _, c := range []struct {
		name string
		call func(w *ecs.World, tick int32)
	}{
		{"Pick", func(w *ecs.World, _ int32) { w.Pick(image.Pt(66, 66)) }},
		{"Bounds", func(w *ecs.World, _ int32) { w.Bounds(h) }},
		{"Swap", func(w *ecs.World, _ int32) { w.Swap(h, h+1) }},
		{"Clone", func(w *ecs.World, _ int32) { w.Clone(h, spare) }},
		{"Spawn", func(w *ecs.World, _ int32) { w.Erase(w.Restack(w.Spawn(0), 1)) }},
		{"SpawnBehind", func(w *ecs.World, _ int32) { w.Spawn(-1) }},
		{"Color", func(w *ecs.World, n int32) { w.Color.Set(h, components.Color{ARGB: components.ARGB(-n)}) }},
		{"Clip", func(w *ecs.World, n int32) { w.Clip.Set(h, components.Clip{W: n, H: n}) }},
		{"Parent", func(w *ecs.World, n int32) { w.Parent.Set(h, components.Parent{Handle: components.Handle(n % 2)}) }},
		{"Panel", func(w *ecs.World, n int32) { w.Panel.Set(h, components.Panel{W: 9 + n%2, H: 9}) }},
		{"Text", func(w *ecs.World, n int32) { w.Text.Set(h, components.Text{String: fmt.Sprint(n)}) }},
		{"TextBesidePanel", func(w *ecs.World, n int32) {
			if n == 1 {
				w.Text.Set(h+1, components.Text{String: "Panel"})
				w.Panel.Set(h+1, components.Panel{W: 99, H: 40})
			}
			w.Text.Set(h, components.Text{String: fmt.Sprint(n)})
		}},
		{"Focus", func(w *ecs.World, n int32) {
			if n%2 == 0 {
				w.Focus.Remove(h)
			} else {
				w.Focus.Set(h, components.Focus{})
			}
		}},
		{"Fade", func(w *ecs.World, _ int32) {
			w.Fade.Start(h, components.Fade{Timing: components.Timing{Duration: 99}})
		}},
		{"SetImage", func(w *ecs.World, n int32) {
			_ = w.SetImage(9, image.NewGray(image.Rect(0, 0, 4, 4+int(n%2))), components.NoColorkey)
		}},
	} {
		for _, count := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(c.name, "-", count), func(b *testing.B) {
				e, err := engine.New(engine.Config{})
				require.NoError(b, err)
				setDiscs(e.World())
				for n := range count {
					e.World().Draw(components.Handle(n), cell(0, 8), inGrid(n).X, inGrid(n).Y)
				}
				var tick int32
				e.AddSystem("user", ecs.SystemFunc(func(w *ecs.World) error {
					tick++
					c.call(w, tick)
					return nil
				}))
				timeSteps(b, e)
			})
		}
	}
}
