package engine_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// spawnBusy makes a box that runs channels of every kind.
func spawnBusy(w *ecs.World, more ...any) components.Handle {
	once, loop := components.Timing{Delay: 30, Duration: 400}, components.Loop{Period: 170}
	return w.Spawn(0, append(more,
		components.Surface{Source: components.Rect{W: 9, H: 7}}, components.Transform{X: 8, Y: 8}, components.Pivot{},
		components.Fade{Timing: once, To: 0xff2080ff},
		components.TranslateTo{Timing: once, To: components.Vector{X: 6}},
		components.LoopColor{Loop: loop, To: 0xffff0000},
		components.LoopScale{Loop: loop, To: components.Vector{X: 2, Y: 1}},
		components.LoopRotate{Loop: loop, Axis: components.Vector{Z: 1}},
		components.LoopTranslate{Loop: loop, To: components.Vector{Y: 5}},
		components.LoopCells{Loop: loop, Sheet: components.Sheet{Count: 3}},
	)...)
}

// The reference is the same game at the normal speed.
func TestUnpausedObjectsLookAsIfTheSpeedNeverChanged(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 3))
		config := engine.Config{Size: image.Pt(48, 48), Workers: 1 + int(seed%3), FPS: []int{60, 24, 144}[seed%3]}
		steady, varied := newEngine(config), newEngine(config)
		var menu, child components.Handle
		for tick := range 50 {
			varied.World().SetSpeed([]float32{0, 0, 0.3, 1, 2.7, 1000}[random.IntN(6)])
			for _, w := range []*ecs.World{steady.World(), varied.World()} {
				switch tick {
				case 3:
					menu = spawnBusy(w, components.Unpaused{})
					child = spawnBusy(w, components.Parent{Handle: w.Spawn(0, components.Parent{Handle: menu})})
					spawnBusy(w, components.Parent{Handle: menu}, components.Unpaused{})
				case 9:
					w.Fade.Start(child, components.Fade{Timing: components.Timing{Duration: 100}, To: 0x80ffffff})
				}
			}
			if random.IntN(5) == 0 {
				file := bytesOf(t, varied)
				varied = newEngine(config)
				require.NoError(t, restoreBytes(varied, file))
			}
			stepTimes(t, steady, 1)
			stepTimes(t, varied, 1)
			require.Equal(t, steady.Hash(), varied.Hash(), "seed %d, tick %d", seed, tick)
			want, _ := steady.World().LoopCells.Get(menu)
			got, _ := varied.World().LoopCells.Get(menu)
			require.Equal(t, want.Value, got.Value)
			require.Equal(t, slices.Sorted(steady.World().Fade.Ended()), slices.Sorted(varied.World().Fade.Ended()))
		}
	}
}

func TestUnpausedComesAndGoesWithoutAJump(t *testing.T) {
	e := newEngine(engine.Config{Size: image.Pt(8, 8), FPS: 100})
	w := e.World()
	h := w.Spawn(0, components.Surface{},
		components.TranslateTo{Timing: components.Timing{Duration: 1000}, To: components.Vector{X: 100}})
	w.Parent.Set(h, components.Parent{Handle: w.Spawn(0, components.Parent{Handle: h})}) // a ring must not hang it
	after := func(ticks int) float32 {
		stepTimes(t, e, ticks)
		slide, _ := w.TranslateTo.Get(h)
		return slide.Value.X
	}
	assert.EqualValues(t, 4, after(5))
	w.SetSpeed(0)
	assert.EqualValues(t, 4, after(20))
	w.Unpaused.Set(h, components.Unpaused{})
	assert.EqualValues(t, 7, after(3))
	w.Unpaused.Remove(h)
	assert.EqualValues(t, 7, after(20))
	w.SetSpeed(2)
	assert.EqualValues(t, 9, after(1))
}

func TestAPauseMenuShowsOverASleepingScript(t *testing.T) {
	e := openScript("screen 8 8\nsleep 5000\n", engine.Config{})
	stepTimes(t, e, 2)
	w := e.World()
	w.SetSpeed(0)
	w.Spawn(0, components.Unpaused{}, components.Surface{}, components.Color{},
		components.Fade{Timing: components.Timing{Duration: 50}, To: components.White})
	stepTimes(t, e, 5)
	assert.EqualValues(t, 255, e.Frame().Pix[0])
}
