package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
)

const lightWidth, lightHeight, lightZoom = 1920, 1080, 8

// lightPasses returns the ways to lay a light over a whole canvas, each by its name.
func lightPasses(mode components.Mode) map[string]raster.Pass {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(shrunk int, leastAlpha byte) *raster.Image {
		m := raster.NewImage(lightWidth/shrunk, lightHeight/shrunk)
		for i := range m.Pix {
			m.Pix[i] = byte(random.Int())
			if i%4 == 3 {
				m.Pix[i] |= leastAlpha
			}
		}
		m.Study()
		return m
	}
	over := func(picture *raster.Image, source raster.Source, color components.ARGB) raster.Pass {
		target := noise(1, 255).Clone()
		return raster.Pass{
			Target: target, Sources: &raster.Sources{picture}, Rounding: raster.RoundDown, Parts: []raster.Part{{To: 1}},
			List: &raster.List{
				Boxes:  []raster.Box{target.Bounds()},
				Paints: []raster.Paint{{Ink: raster.Ink{Color: color, Source: source, Mode: mode}}},
				Warps:  []raster.Warp{{UX: lightZoom, VY: lightZoom, W: lightWidth / lightZoom, H: lightHeight / lightZoom}},
			},
		}
	}
	return map[string]raster.Pass{
		"opaque": over(noise(1, 255), 0, components.White),
		"soft":   over(noise(1, 1), 0, 0xc08090ff),
		"fill":   over(nil, raster.White, 0xc08090ff),
		"scaled": over(noise(lightZoom, 255), raster.Warped, components.White),
	}
}

// BenchmarkLight multiplies a 1080p canvas on one worker, and adds to it for comparison.
func BenchmarkLight(b *testing.B) {
	modes := []string{"multiply", "add"}
	passes := []map[string]raster.Pass{lightPasses(components.ModeMultiply), lightPasses(components.ModeAdd)}
	for _, way := range []string{"opaque", "soft", "fill", "scaled"} {
		for _, name := range raster.Kernels() {
			kernel, err := raster.KernelNamed(name)
			require.NoError(b, err)
			for i, mode := range modes {
				b.Run(fmt.Sprintf("%s/%s/%s", way, name, mode), func(b *testing.B) {
					r := raster.New(pool.New(1))
					r.Kernel = kernel
					for b.Loop() {
						r.Draw(passes[i][way])
					}
				})
			}
		}
	}
}
