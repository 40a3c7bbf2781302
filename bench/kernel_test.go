package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
)

// BenchmarkKernel draws 1,000 sprites of 64 px on one worker, by each loop of each kernel.
func BenchmarkKernel(b *testing.B) {
	const sprites, side = 1000, 64
	const opaque, keyed, soft, tint = 0, 1, 2, 0x80c0a060
	random, sources := rand.New(rand.NewPCG(1, 1)), new(raster.Sources)
	for slot, alpha := range []func() int{opaque: func() int { return 255 }, keyed: func() int { return 255 * random.IntN(2) }, soft: random.Int} {
		sources[slot] = raster.NewImage(side, side)
		for i := range sources[slot].Pix {
			if sources[slot].Pix[i] = byte(random.Int()); i%4 == 3 {
				sources[slot].Pix[i] = byte(alpha())
			}
		}
		sources[slot].Study()
	}
	for _, loop := range []struct {
		name string
		ink  raster.Ink
	}{
		{"copy", raster.Ink{Color: components.White, Source: opaque}},
		{"keyed", raster.Ink{Color: components.White, Source: keyed}},
		{"alpha", raster.Ink{Color: components.White, Source: soft}},
		{"tinted", raster.Ink{Color: tint, Source: soft}},
		{"fill", raster.Ink{Color: tint, Source: raster.White}},
		{"add", raster.Ink{Color: tint, Source: soft, Mode: components.ModeAdd}},
		{"subtract", raster.Ink{Color: tint, Source: soft, Mode: components.ModeSubtract}},
		{"replace", raster.Ink{Color: tint, Source: soft, Mode: components.ModeCopy}},
		{"bilinear", raster.Ink{Color: components.White, Source: raster.Warped}},
	} {
		pass := raster.Pass{Target: raster.NewImage(512, 256), HasAlpha: true, List: new(raster.List), Layers: []raster.Layer{{To: sprites}}, Sources: sources, Rounding: raster.RoundDown}
		for range sprites {
			x, y := 40+random.Int64N(400), random.Int64N(160)
			warp, box := raster.Warp{X: float64(x), Y: float64(y), UX: 0.8, UY: 0.6, VX: -0.6, VY: 0.8, W: side, H: side, Source: soft}, raster.Place(x, y, side, side)
			if loop.ink.Source == raster.Warped {
				box = warp.Box()
			}
			l := pass.List
			l.Boxes, l.Paints, l.Warps = append(l.Boxes, box), append(l.Paints, raster.Paint{Ink: loop.ink}), append(l.Warps, warp)
		}
		for _, name := range raster.Kernels() {
			b.Run(loop.name+"/"+name, func(b *testing.B) {
				kernel, err := raster.KernelNamed(name)
				require.NoError(b, err)
				r := raster.New(pool.New(1))
				r.Kernel, r.Occlusion = kernel, raster.OcclusionOff
				for b.Loop() {
					r.Draw(pass)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*sprites*side*side), "ns/pixel")
			})
		}
	}
}
