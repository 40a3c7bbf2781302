package resolve

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/animate"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
	"example.com/maid/internal/world/zorder"
)

const square components.Slot = 1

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
func stir(random *rand.Rand, w *world.World) {
	h := components.Handle(random.IntN(4000))
	place := func() float32 {
		places := []float32{float32(random.IntN(900) - 50), float32(random.IntN(99)) / 2, 700 * random.Float32()}
		return places[random.IntN(len(places))]
	}
	switch random.IntN(14) {
	case 0:
		w.EraseRange(components.Range{First: h, Count: int32(random.IntN(50))})
	case 1:
		source := components.Rect{X: int32(random.IntN(3) - 1)}
		w.Draw(h, components.Surface{Slot: components.Slot(random.IntN(4)), Source: source}, place(), place())
	case 2:
		awkward := []float32{-16384, -16385, 16383, 16384, 1e9, float32(math.NaN())}
		w.Transform.Set(h, components.Transform{X: awkward[random.IntN(len(awkward))]})
	case 3:
		w.Color.Set(h, components.Color{ARGB: components.ARGB(random.Uint32() >> random.IntN(12))})
	case 4:
		w.Pose.Set(h, components.Pose{
			Anchor:      components.Vector{X: place()},
			Scale:       components.Vector{X: 1, Y: float32(1 + random.IntN(2))},
			Translation: components.Vector{Y: place()},
		})
	case 5:
		camera := components.Camera{Pose: components.NeutralPose()}
		camera.Range = components.Range{First: h, Count: int32(random.IntN(2) * 900)}
		camera.Pose.Anchor.X, camera.Pose.Translation.X = place(), place()
		w.SetCamera(camera)
	case 6, 7:
		for i := range components.Handle(600) {
			w.Draw(h+i, components.Surface{Slot: square}, place(), place())
			w.LoopTranslate.Set(h+i, components.LoopTranslate{
				Loop: components.Loop{Period: 100}, To: components.Vector{X: place(), Y: -place()},
			})
		}
	case 8:
		for _, b := range w.Batches() {
			w.Transform.Write(b)[0].X += 3000 * float32(random.IntN(7)-3)
		}
	}
}

// slowList resolves each object by the general path alone.
func slowList(w *world.World, s *stage.Stage) *raster.List {
	l := &drawList{world: w, stage: s, view: viewOf(w)}
	l.Resize(w.Len())
	l.AllowWarps()
	for rank, h := range slices.Collect(w.All()) {
		b, _ := w.BatchOf(h)
		var c columns
		c.read(w, b)
		if c.surfaces == nil {
			continue
		}
		if shown := l.picture(&c, 0); l.paint(zorder.Rank(rank), &shown, c.color(0)) {
			l.put(zorder.Rank(rank), &shown, l.place(&c, 0, &shown))
		}
	}
	return &l.List
}

func TestFastAndPartialResolvingGiveTheGeneralList(t *testing.T) {
	fastest, err := raster.KernelNamed("auto")
	require.NoError(t, err)
	for seed := range uint64(12) {
		w, err := world.New(world.Config{Rules: components.Rules(seed % 4 / 3), Workers: 1 + int(seed%3)})
		require.NoError(t, err)
		require.NoError(t, w.Surfaces.Create(square, 4, 4, surface.Texture))
		require.NoError(t, w.Surfaces.Create(square+1, 800, 400, surface.Texture))
		s, random := new(stage.Stage), rand.New(rand.NewPCG(seed, 8))
		animator, r := animate.New(w, s, crowd.For(fastest)), New(w, s, crowd.For(fastest), nil)
		for frame := range components.Millis(60) {
			stir(random, w)
			w.Clock.Now = 5 * frame
			animator.All(false)
			r.refresh(false)
			want, got := slowList(w, s), r.List()
			require.Len(t, got.Boxes, len(want.Boxes))
			for i := range want.Boxes {
				// A crowd keeps the boxes that lie above or left of every target.
				shows := got.Boxes[i].X1 > 0 && got.Boxes[i].Y1 > 0 || !want.Boxes[i].Empty()
				if shows && want.Command(i) != got.Command(i) {
					require.Equal(t, want.Command(i), got.Command(i), "seed %d, frame %d", seed, frame)
				}
			}
		}
	}
}
