package raster

import (
	"image"
	"math"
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
		down, nearest := RoundDown.divider().divide(n*eachLane), RoundNearest.divider().divide(n*eachLane)
		if down != n/255*eachLane || nearest != (n+127)/255*eachLane {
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
	blendFaded:     {ones: 0xffffff},
	blendSolid:     {white: true, ones: 0xff000000},
	blendFill:      {white: true},
	blendAdd:       {mode: components.ModeAdd},
	blendSubtract:  {mode: components.ModeSubtract},
	blendMultiply:  {mode: components.ModeMultiply},
	blendProduct:   {alphas: []int{255}, ones: components.White, mode: components.ModeMultiply},
	blendOverwrite: {alphas: []int{0, 1, 200, 255}, mode: components.ModeCopy},
	blendReplace:   {alphas: []int{0, 1, 200, 255}, mode: components.ModeCopy},
}

func TestEachLoopAtEveryWidthAndAlignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for loop := range blendSum { // the composites reach the others
		for width := 1; width <= 150; width++ {
			checkLoop(t, random, loop, width)
		}
	}
}

func checkLoop(t *testing.T, random *rand.Rand, loop blend, width int) {
	c, left := blendCases[loop], random.IntN(17)
	pass := Pass{Rounding: oneOf(random, RoundDown, RoundNearest), CopyClear: loop == blendOverwrite}
	color := components.ARGB(random.Uint32()) | c.ones | oneOf[components.ARGB](random, 0, 0, 0xff, 0xff00ff00)
	source := naive.Noise(random, image.Pt(width, 3), c.alphas...)
	if c.white {
		source.Fill(source.Bounds(), naive.RGBA{255, 255, 255, 255})
	}
	want, sealed := naive.Noise(random, image.Pt(width+34, 5)), pixel(0)
	if loop == blendFaded || c.mode != components.ModeCopy && random.IntN(2) == 0 {
		want, sealed = naive.Noise(random, want.Size, 255), opaqueBlack
		want.Opaque = true
	}
	before := imageOf(want)
	want.Draw(source, source.Bounds(), naive.Affine{X: float64(left), Y: 1, UX: 1, VY: 1}, pass.naiveInk(color, c.mode))
	for _, kernel := range kernels {
		target, box := before.Clone(), Box{int16(left), 1, int16(left + width), 4}
		kernel.blenders[loop](&blendJob{
			pieces: []piece{{Box: box, Paint: Paint{Ink: Ink{Color: color}}}},
			dst:    target.Pix, dstStride: 4 * target.W, src: imageOf(source).Pix, srcStride: 4 * width,
			tileRight: left + width + random.IntN(17), rounding: pass.Rounding, sealed: sealed,
		})
		require.NoError(t, want.Check(target.Pix), "loop %d of %s, %d wide", loop, kernel.Name(), width)
	}
}

func TestWorkedBlends(t *testing.T) {
	type rgba = []byte
	texel, grey := rgba{100, 0, 255, 128}, rgba{200, 200, 200, 128}
	white := func(mode components.Mode) Ink { return Ink{Color: components.White, Mode: mode} }
	for _, c := range []struct {
		texel, under rgba
		ink          Ink
		hasAlpha     bool
		want         rgba
	}{
		{rgba{13, 15, 23, 255}, rgba{0, 0, 0, 255}, Ink{Color: 0xff808080}, false, rgba{7, 8, 12, 255}},
		{texel, grey, white(components.ModeNormal), true, rgba{150, 100, 228, 128}},
		{texel, grey, white(components.ModeAdd), true, rgba{250, 200, 255, 192}},
		{texel, grey, white(components.ModeCopy), true, rgba{100, 0, 255, 128}},
		{texel, grey, white(components.ModeSubtract), true, rgba{150, 200, 72, 64}},
		{texel, grey, white(components.ModeMultiply), true, rgba{139, 100, 200, 128}},
		{rgba{10, 20, 30, 128}, rgba{0, 0, 0, 0}, white(components.ModeNormal), true, rgba{5, 10, 15, 64}},
		{rgba{10, 20, 30, 128}, rgba{0, 0, 0, 255}, white(components.ModeNormal), false, rgba{5, 10, 15, 255}},
	} {
		for _, kernel := range kernels {
			r, source, target := New(pool.New(1)), NewImage(1, 1), NewImage(1, 1)
			copy(source.Pix, c.texel)
			copy(target.Pix, c.under)
			r.Kernel = kernel
			r.Draw(Pass{
				Target: target, HasAlpha: c.hasAlpha, Sources: &Sources{source}, Rounding: RoundNearest,
				List: &List{Boxes: []Box{target.Bounds()}, Paints: []Paint{{Ink: c.ink}}}, Parts: []Part{{To: 1}},
			})
			assert.Equal(t, c.want, target.Pix, "%v with %s", c, kernel.Name())
		}
	}
}

// Each row of the target is one colour below, and each column one colour of a texel.
func TestMultiplyingIsTheProductAtFullAlphaAndFadesEvenly(t *testing.T) {
	const side = 256
	for _, rounding := range []Rounding{RoundDown, RoundNearest} {
		for _, alpha := range []int{0, 1, 77, 128, 254, 255} {
			source, below := NewImage(side, side), NewImage(side, side)
			for i := range side * side {
				store(source.Pix[4*i:], pixel(alpha<<24|i%side*0x010101))
				store(below.Pix[4*i:], pixel(i/side*0x01010101))
			}
			for _, kernel := range kernels {
				r, target := New(pool.New(1)), below.Clone()
				r.Kernel = kernel
				r.Draw(Pass{
					Target: target, HasAlpha: true, Sources: &Sources{source}, Rounding: rounding, Parts: []Part{{To: 1}},
					List: &List{
						Boxes:  []Box{target.Bounds()},
						Paints: []Paint{{Ink: Ink{Color: components.White, Mode: components.ModeMultiply}}},
					},
				})
				for i, got := range target.Pix {
					s, d := i/4%side, i/4/side
					want, slack := float64(d), 0.0
					switch {
					case i%4 == 3 || alpha == 0 || s == 255:
					case alpha == 255:
						want = float64((s*d + int(rounding) - 1) / 255)
					default:
						want, slack = want-float64(d*(255-s)*alpha)/(255*255), 1
					}
					if math.Abs(float64(got)-want) > slack {
						t.Fatalf("%s, rounding %d: %d times %d at alpha %d is %d, not %g", kernel.Name(), rounding, d, s, alpha, got, want)
					}
				}
			}
		}
	}
}
