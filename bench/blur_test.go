package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
)

// BenchmarkBlur blurs 1280x720 pixels of noise on two workers.
func BenchmarkBlur(b *testing.B) {
	source, target := raster.NewImage(1280, 720), raster.NewImage(1280, 720)
	_, _ = rand.NewChaCha8([32]byte{}).Read(source.Pix)
	r := raster.New(pool.New(2))
	run := func(name string, blur raster.Filter) {
		b.Run(r.Kernel.Name()+"/"+name, func(b *testing.B) {
			for b.Loop() {
				r.Apply(blur, target, true)
			}
		})
	}
	for _, name := range raster.Kernels() {
		var err error
		r.Kernel, err = raster.KernelNamed(name)
		require.NoError(b, err)
		for _, line := range [][2]int32{{10, 0}, {100, 0}, {200, 0}, {100, 30}, {200, 90}, {1000, 60}} {
			sin, cos := math.Sincos(float64(line[1]) * math.Pi / 180)
			run(fmt.Sprintf("line/length=%d/degrees=%d", line[0], line[1]),
				raster.LineBlur{Source: source, Length: line[0], Cos: cos, Sin: sin})
		}
		for _, length := range []int32{64, 400, 2000} {
			run(fmt.Sprintf("radial/length=%d", length), raster.RadialBlur{Source: source, Length: length, X: 640, Y: 360})
		}
	}
}
