package raster

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/testkit/naive"
)

func TestBothDivisionsAreExact(t *testing.T) {
	for n := range lanes(255*255 + 1) {
		if RoundDown.divider().divide(n*eachLane) != n/255*eachLane || RoundNearest.divider().divide(n*eachLane) != (n+127)/255*eachLane {
			t.Fatalf("%d is divided wrongly", n)
		}
	}
}

// blendCases say what each loop may be given.
var blendCases = [blendCount]struct {
	alphas []int
	white  bool            // the source is
	ones   components.ARGB // bits that the colour must have
	mode   components.Mode
}{
	blendCopy:      {alphas: []int{255}, ones: components.White},
	blendKeyed:     {alphas: []int{0, 255}, ones: components.White},
	blendAlpha:     {alphas: []int{0, 0, 1, 77, 254, 255, 255}, ones: components.White},
	blendSolid:     {white: true, ones: 0xff000000},
	blendFill:      {white: true},
	blendAdd:       {mode: components.ModeAdd},
	blendSubtract:  {mode: components.ModeSubtract},
	blendOverwrite: {alphas: []int{0, 1, 200, 255}, mode: components.ModeCopy},
	blendReplace:   {alphas: []int{0, 1, 200, 255}, mode: components.ModeCopy},
}

func TestEachLoopAtEveryWidthAndAlignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for b, c := range blendCases[:blendSum] { // the composites reach the others
		for width := 1; width <= 150; width++ {
			hasAlpha, rounding := c.mode == components.ModeCopy || random.IntN(2) == 0, oneOf(random, RoundDown, RoundNearest)
			color, left := components.ARGB(random.Uint32())|c.ones|oneOf[components.ARGB](random, 0, 0, 0xff, 0xff00ff00), random.IntN(17)
			source, want := naive.Noise(random, image.Pt(width, 3), c.alphas...), naive.Noise(random, image.Pt(width+34, 5), 255)
			if want.Opaque = !hasAlpha; hasAlpha {
				want = naive.Noise(random, want.Size)
			}
			if c.white {
				source.Fill(source.Bounds(), naive.RGBA{255, 255, 255, 255})
			}
			before := imageOf(want)
			a, r, g, bl := color.Unpack()
			want.Draw(source, source.Bounds(), naive.Affine{X: float64(left), Y: 1, UX: 1, VY: 1},
				naive.Ink{Color: naive.RGBA{int(r), int(g), int(bl), int(a)}, Mode: int(c.mode), Nearest: rounding == RoundNearest, CopyClear: blend(b) == blendOverwrite})
			for _, kernel := range kernels {
				target := before.Clone()
				job := blendJob{
					pieces: []piece{{Box: Box{int16(left), 1, int16(left + width), 4}, Paint: Paint{Ink: Ink{Color: color}}}},
					dst:    target.Pix, src: imageOf(source).Pix, dstStride: 4 * target.W, srcStride: 4 * width,
					tileRight: left + width + random.IntN(17), rounding: rounding,
				}
				if !hasAlpha {
					job.sealed = opaqueBlack
				}
				kernel.blenders[b](&job)
				require.NoError(t, want.Check(target.Pix), "loop %d of %s, %d wide", b, kernel.Name(), width)
			}
		}
	}
}

func TestWorkedBlends(t *testing.T) {
	type rgba = []byte
	for _, c := range []struct {
		texel, under rgba
		ink          Ink
		hasAlpha     bool
		want         rgba
	}{
		{rgba{13, 15, 23, 255}, rgba{0, 0, 0, 255}, Ink{Color: 0xff808080}, false, rgba{7, 8, 12, 255}},
		{rgba{100, 0, 255, 128}, rgba{200, 200, 200, 128}, Ink{Color: components.White}, true, rgba{150, 100, 228, 128}},
		{rgba{100, 0, 255, 128}, rgba{200, 200, 200, 128}, Ink{Color: components.White, Mode: components.ModeAdd}, true, rgba{250, 200, 255, 192}},
		{rgba{100, 0, 255, 128}, rgba{200, 200, 200, 128}, Ink{Color: components.White, Mode: components.ModeCopy}, true, rgba{100, 0, 255, 128}},
		{rgba{100, 0, 255, 128}, rgba{200, 200, 200, 128}, Ink{Color: components.White, Mode: components.ModeSubtract}, true, rgba{150, 200, 72, 64}},
		{rgba{10, 20, 30, 128}, rgba{0, 0, 0, 0}, Ink{Color: components.White}, true, rgba{5, 10, 15, 64}},
		{rgba{10, 20, 30, 128}, rgba{0, 0, 0, 255}, Ink{Color: components.White}, false, rgba{5, 10, 15, 255}},
	} {
		for _, kernel := range kernels {
			r, source, target := New(pool.New(1)), NewImage(1, 1), NewImage(1, 1)
			copy(source.Pix, c.texel)
			copy(target.Pix, c.under)
			r.Kernel = kernel
			r.Draw(Pass{
				Target: target, HasAlpha: c.hasAlpha, Layers: []Layer{{To: 1}}, Sources: &Sources{source}, Rounding: RoundNearest,
				List: &List{Boxes: []Box{target.Bounds()}, Paints: []Paint{{Ink: c.ink}}},
			})
			assert.Equal(t, c.want, target.Pix, "%v with %s", c, kernel.Name())
		}
	}
}
