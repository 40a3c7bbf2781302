package systems

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

func TestCommandsAreInHandleOrder(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	for x, h := range []components.Handle{math.MaxInt32, 3, math.MinInt32, -1} {
		w.Draw(h, components.Surface{Slot: square}, float32(x), 0)
	}
	w.Color.Set(-1, components.Color{ARGB: 0x80102030})
	tick(t, w, 0, new(Resolve))
	list := stage.Of(w).List
	assert.Equal(t, []raster.Box{{X0: 2, X1: 6, Y1: 4}, {X0: 3, X1: 7, Y1: 4}, {X0: 1, X1: 5, Y1: 4}, {X1: 4, Y1: 4}}, list.Boxes)
	assert.Equal(t, raster.Ink{Color: 0x80102030, Source: raster.Source(square)}, list.Paints[1].Ink)
}

func TestTheRuleSetsResolveDifferently(t *testing.T) {
	for rules, want := range map[components.Rules]string{
		components.SceneRules: "fill true {0 0 800 600}, bare {0 0 0 0}, whole {0 0 4 4}, x 1",
		components.AGERules:   "fill false {0 0 0 0}, bare {0 0 0 0}, whole {0 0 0 0}, x 0.5",
	} {
		w := newWorld(t, ecs.Config{Rules: rules})
		w.Draw(1, components.Surface{Slot: empty}, 0, 0)
		w.Color.Set(1, components.Color{ARGB: components.White})
		w.Draw(2, components.Surface{Slot: empty}, 0, 0)
		w.Draw(3, components.Surface{Slot: square}, 0.5, 0)
		assert.Equal(t, want, fmt.Sprintf("fill %v %v, bare %v, whole %v, x %v", plan(w, 1).Fill, plan(w, 1).Source, plan(w, 2).Source, plan(w, 3).Source, plan(w, 3).Place.X))
	}
}

func TestWorkedPlacements(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	w.Draw(1, components.Surface{Slot: sheet}, 0, 600)
	w.Pose.Set(1, components.Pose{Anchor: components.Vector{X: 400, Y: 1000}, Scale: components.Vector{X: 5, Y: 5, Z: 1}})
	assert.Equal(t, Placement{X: -1600, Y: -1000, UX: 5, VY: 5}, plan(w, 1).Place)

	w.Draw(2, components.Surface{Slot: sheet, Source: components.Rect{X: -10, W: 50, H: 20}}, 100, 0)
	assert.Equal(t, components.Rect{W: 40, H: 20}, plan(w, 2).Source)
	assert.Equal(t, Placement{X: 110, UX: 1, VY: 1}, plan(w, 2).Place)
}

func TestSincosIsAccurateAndExactAtRightAngles(t *testing.T) {
	for degrees := -720.0; degrees <= 720; degrees += 0.75 {
		sin, cos := sincos(degrees)
		wantSin, wantCos := math.Sincos(degrees * math.Pi / 180)
		if math.Mod(degrees, 90) == 0 {
			require.True(t, sin == math.Round(wantSin) && cos == math.Round(wantCos), degrees)
		}
		require.InDelta(t, 0, math.Hypot(sin-wantSin, cos-wantCos), 1e-11, degrees)
	}
}

// stir makes one random change, most often one that keeps a crowd a crowd.
func stir(random *rand.Rand, w *ecs.World) {
	h := components.Handle(random.IntN(4000))
	place := func() float32 {
		return []float32{float32(random.IntN(900) - 50), float32(random.IntN(99)) / 2, 700 * random.Float32()}[random.IntN(3)]
	}
	switch random.IntN(14) {
	case 0:
		w.EraseRange(components.Range{First: h, Count: int32(random.IntN(50))})
	case 1:
		w.Draw(h, components.Surface{Slot: components.Slot(random.IntN(4)), Source: components.Rect{X: int32(random.IntN(3) - 1)}}, place(), place())
	case 2:
		w.Transform.Set(h, components.Transform{X: []float32{-16384, -16385, 16383, 16384, 1e9, float32(math.NaN())}[random.IntN(6)]})
	case 3:
		w.Color.Set(h, components.Color{ARGB: components.ARGB(random.Uint32() >> random.IntN(12))})
	case 4:
		w.Pose.Set(h, components.Pose{Anchor: components.Vector{X: place()}, Scale: components.Vector{X: 1, Y: float32(1 + random.IntN(2))}, Translation: components.Vector{Y: place()}})
	case 5:
		camera := components.Camera{Range: components.Range{First: h, Count: int32(random.IntN(2) * 900)}, Pose: components.NeutralPose()}
		camera.Pose.Anchor.X, camera.Pose.Translation.X = place(), place()
		w.SetCamera(camera)
	case 6, 7:
		for i := range components.Handle(600) {
			w.Draw(h+i, components.Surface{Slot: square}, place(), place())
			w.LoopTranslate.Set(h+i, components.LoopTranslate{Loop: components.Loop{Period: 100}, To: components.Vector{X: place(), Y: -place()}})
		}
	case 8:
		for _, b := range w.Batches() {
			w.Transform.Write(b)[0].X += 3000 * float32(random.IntN(7)-3)
		}
	}
}

func TestFastAndPartialResolvingGiveTheGeneralList(t *testing.T) {
	for seed := range uint64(12) {
		config := ecs.Config{Rules: components.Rules(seed % 4 / 3), Workers: 1 + int(seed%3)}
		fast, slow := newWorld(t, config), newWorld(t, config)
		fastRandom, slowRandom, animate, resolve := rand.New(rand.NewPCG(seed, 8)), rand.New(rand.NewPCG(seed, 8)), new(Animate), new(Resolve)
		for frame := range components.Millis(60) {
			stir(fastRandom, fast)
			stir(slowRandom, slow)
			slow.SetCamera(slow.Camera()) // which marks everything
			tick(t, fast, 5*frame, animate, resolve)
			tick(t, slow, 5*frame, new(Animate), &Resolve{general: true})
			want, got := &stage.Of(slow).List, &stage.Of(fast).List
			require.Len(t, got.Boxes, len(want.Boxes))
			for i := range want.Boxes {
				// A crowd keeps the boxes that lie above or left of every target.
				if shows := got.Boxes[i].X1 > 0 && got.Boxes[i].Y1 > 0 || !want.Boxes[i].Empty(); shows && want.Command(i) != got.Command(i) {
					require.Equal(t, want.Command(i), got.Command(i), "seed %d, frame %d", seed, frame)
				}
			}
		}
	}
}
