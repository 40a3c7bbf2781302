package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
)

// The pictures of BenchmarkKernel, by slot.
const (
	opaqueNoise raster.Source = iota
	keyedNoise
	softNoise
)

const noiseSide, noiseSprites = 64, 1000

func noisePictures(random *rand.Rand) *raster.Sources {
	alphas := []func() int{
		opaqueNoise: func() int { return 255 },
		keyedNoise:  func() int { return 255 * random.IntN(2) },
		softNoise:   random.Int,
	}
	sources := new(raster.Sources)
	for slot, alpha := range alphas {
		m := raster.NewImage(noiseSide, noiseSide)
		for i := 0; i < len(m.Pix); i += 4 {
			copy(m.Pix[i:], []byte{byte(random.Int()), byte(random.Int()), byte(random.Int()), byte(alpha())})
		}
		m.Study()
		sources[slot] = m
	}
	return sources
}

// kernelLoop says which sprites reach one of a kernel's loops.
type kernelLoop struct {
	name   string
	source raster.Source
	tinted bool // each in its own colour, so that none is tinted beforehand
	mode   components.Mode
	warp   raster.Warp // for a warped source; it keeps the area
}

var kernelLoops = []kernelLoop{
	{name: "copy", source: opaqueNoise},
	{name: "keyed", source: keyedNoise},
	{name: "alpha", source: softNoise},
	{name: "tinted", source: softNoise, tinted: true},
	{name: "fill", source: raster.White, tinted: true},
	{name: "add", source: softNoise, tinted: true, mode: components.ModeAdd},
	{name: "sum", source: softNoise, mode: components.ModeAdd},
	{name: "subtract", source: softNoise, tinted: true, mode: components.ModeSubtract},
	{name: "multiply", source: softNoise, tinted: true, mode: components.ModeMultiply},
	{name: "product", source: opaqueNoise, mode: components.ModeMultiply},
	{name: "replace", source: softNoise, tinted: true, mode: components.ModeCopy},
	{name: "stretch", source: raster.Warped, warp: raster.Warp{UX: 0.8, VY: 1.25}},
	{name: "bilinear", source: raster.Warped, warp: raster.Warp{UX: 0.8, UY: 0.6, VX: -0.6, VY: 0.8}},
}

func (l kernelLoop) list(random *rand.Rand) *raster.List {
	list := new(raster.List)
	for i := range noiseSprites {
		x, y := 40+random.Int64N(400), random.Int64N(160)
		box, warp := raster.Place(x, y, noiseSide, noiseSide), l.warp
		if l.source == raster.Warped {
			warp.X, warp.Y, warp.W, warp.H, warp.Source = float64(x), float64(y), noiseSide, noiseSide, softNoise
			box = warp.Box()
		}
		ink := raster.Ink{Color: components.White, Source: l.source, Mode: l.mode}
		if l.tinted {
			ink.Color = 0x80c0a060 + components.ARGB(i)
		}
		list.Boxes = append(list.Boxes, box)
		list.Paints = append(list.Paints, raster.Paint{Ink: ink})
		list.Warps = append(list.Warps, warp)
	}
	return list
}

// BenchmarkKernel draws 1,000 sprites of 64 px on one worker, by each loop of each kernel.
func BenchmarkKernel(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	sources := noisePictures(random)
	for _, loop := range kernelLoops {
		pass := raster.Pass{
			Target: raster.NewImage(512, 256), HasAlpha: true, Sources: sources, Rounding: raster.RoundDown,
			List: loop.list(random), Parts: []raster.Part{{To: noiseSprites}},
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
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*noiseSprites*noiseSide*noiseSide), "ns/pixel")
			})
		}
	}
}
