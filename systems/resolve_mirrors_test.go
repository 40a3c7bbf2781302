package systems

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

// stirPictures flips, moves and shrinks sprites, and now and then paints on their picture.
func stirPictures(t *testing.T, w *ecs.World, r *rand.Rand, frame int) {
	if frame/8%2 == 0 {
		require.NoError(t, world.Behind(w).Surfaces.Paint(sheet, func(m *image.NRGBA) {
			for y := range 50 {
				for x := range 4 * 50 {
					m.Pix[y*m.Stride+x] = uint8(r.IntN(3) * r.IntN(128))
				}
			}
		}))
	}
	h := components.Handle(r.IntN(12))
	cell := components.Rect{X: r.Int32N(30) - 3, Y: r.Int32N(30) - 3, W: 1 + r.Int32N(20), H: 1 + r.Int32N(20)}
	w.Draw(h, components.Surface{Slot: sheet, Source: cell}, float32(r.IntN(140)-20)/2, float32(r.IntN(70)-10))
	w.Flip.Set(h, components.Flip{X: r.IntN(2) == 0, Y: r.IntN(2) == 0})
	switch pose := components.NeutralPose(); r.IntN(8) {
	case 0:
		w.Color.Set(h, components.Color{ARGB: components.ARGB(r.Uint32()), Mode: components.Mode(r.IntN(4))})
	case 1:
		w.Clip.Set(h, components.Clip{X: 10, Y: 10, W: 40, H: 40})
	case 2:
		pose.Scale.X = 0.3
		w.Pose.Set(h/6, pose)
		w.Sampling.Set(h/6, components.SamplingAveraged)
	case 3:
		w.Transform.Write(w.Batches()[0])
	}
}

// The twin has no room for mirrors, and new systems in each frame, so it warps and averages everything anew.
func TestMirrorsAndKeptMeansChangeNoPixel(t *testing.T) {
	for seed := range seeds(6) {
		config := ecs.Config{Size: image.Pt(64, 64), Rules: components.Rules(seed % 2)}
		w := newWorld(t, config)
		config.MaxPixelBytes = 2 << 20
		twin, resolve, draw := newWorld(t, config), new(Resolve), new(Raster)
		mirrored := false
		for frame := range 80 {
			for _, w := range []*ecs.World{w, twin} {
				stirPictures(t, w, rand.New(rand.NewPCG(seed, uint64(frame))), frame)
				world.Behind(w).Stage.ClearFrames, world.Behind(w).Stage.Auto = true, true
			}
			tick(t, w, 0, resolve, draw)
			tick(t, twin, 0, new(Resolve), new(Raster))
			require.True(t, bytes.Equal(Frame(twin).Pix, Frame(w).Pix), "seed %d, frame %d", seed, frame)
			for _, m := range world.Behind(w).Surfaces.Images()[raster.FirstMirror:][:raster.Mirrors] {
				mirrored = mirrored || m != nil
			}
		}
		require.True(t, mirrored)
		require.False(t, world.Behind(twin).Surfaces.HasRoomForMirrors())
	}
}

func TestAPassReadsTheSlotOfAMirror(t *testing.T) {
	w, resolve := newWorld(t, ecs.Config{}), new(Resolve)
	w.Draw(1, components.Surface{Slot: square}, 0, 0)
	w.Flip.Set(1, components.Flip{Y: true})
	tick(t, w, 0, resolve)
	require.True(t, resolve.list.Paints[0].Source.IsMirror())
	draw := resolve.canvasDrawing()
	require.True(t, draw.Reads(square))
	require.False(t, draw.Reads(sheet))
}
