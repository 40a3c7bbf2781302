package raster

import (
	"bytes"
	"flag"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/testkit/naive"
)

var (
	composites = flag.Int("composites", 1500, "how many random passes to check")
	firstSeed  = flag.Int("first", 0, "the seed of the first")
)

// warpPass draws one white warp of a source.
func warpPass(target, source *Image, w Warp) Pass {
	list := &List{[]Box{w.Box()}, []Paint{{Ink: Ink{Color: components.White, Source: Warped}}}, []Warp{w}}
	return Pass{Target: target, List: list, Parts: []Part{{To: 1}}, Sources: &Sources{source}, Rounding: RoundDown}
}

func TestEveryPathDrawsWhatTheEquationsSay(t *testing.T) {
	var rasterizers []*Rasterizer
	for _, workers := range []int{1, 2, 3, 8} {
		rasterizers = append(rasterizers, New(pool.New(workers)))
	}
	for seed := *firstSeed; seed < *firstSeed+*composites; seed++ {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		c := newComposite(random)
		studied, unstudied := c.Sources, *c.Sources
		for slot, m := range studied[:len(c.pictures)] {
			unstudied[slot] = m.Clone()
		}
		c.Sources = &unstudied // which keeps the first drawing off every path that knows a picture's alpha
		plain := bytes.Clone(c.draw(rasterizers[0], Options{Kernel: goKernel, Occlusion: OcclusionOff}))
		c.Sources = studied
		require.NoError(t, c.want.Check(plain), "seed %d", seed)
		for _, kernel := range kernels {
			for _, occlusion := range []Occlusion{OcclusionOn, oneOf(random, OcclusionOff, OcclusionAuto)} {
				tile := image.Pt(oneOf(random, maxTileWidth, upTo(random, 70)), upTo(random, 9, 20))
				tile = oneOf(random, tile, tile, image.Point{})
				got := c.draw(oneOf(random, rasterizers...), Options{kernel, tile, occlusion, random.IntN(2) == 0})
				if !bytes.Equal(plain, got) {
					t.Fatalf("seed %d: %s, tile %v, occlusion %d: %v",
						seed, kernel.Name(), tile, occlusion, c.want.Check(got))
				}
			}
		}
	}
}

func TestAWarpStaysTrueAcrossTheLargestTarget(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for _, size := range []image.Point{{MaxSide, 2}, {2, MaxSide}} {
		picture, want := naive.Noise(random, image.Pt(300, 300), 255), naive.NewPicture(size, true)
		at := naive.Affine{X: -900.3, Y: -800.7, UX: 61.7, UY: 1.3, VX: -0.9, VY: 63.1}
		pass := warpPass(imageOf(want), imageOf(picture), warpOf(at, picture.Bounds(), 0))
		New(pool.New(2)).Draw(pass)
		want.Draw(picture, picture.Bounds(), at, naive.Ink{Color: naive.RGBA{255, 255, 255, 255}})
		require.NoError(t, want.Check(pass.Target.Pix))
	}
}

func TestDamageIsRedrawnAndFarTilesAreNot(t *testing.T) {
	r := New(pool.New(2))
	for seed := range 200 {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		c := newComposite(random)
		options := Options{oneOf(random, kernels...), image.Pt(16, 4), oneOf(random, OcclusionOn, OcclusionOff), false}
		whole := bytes.Clone(c.draw(r, options))
		x, y := int16(random.IntN(c.Target.W)), int16(random.IntN(c.Target.H))
		damaged := Box{x, y, x + 1 + int16(random.IntN(30)), y + 1 + int16(random.IntN(9))}
		c.Damage = new(Damage)
		c.Damage.Add(damaged)
		got := c.draw(r, options)
		for i := 0; i < len(got); i += 4 {
			x, y, want := int16(i/4%c.Target.W), int16(i/4/c.Target.W), whole
			if damaged.Intersect(Box{x, y, x + 1, y + 1}).Empty() {
				want = c.before
			}
			require.Equal(t, load(want[i:]), load(got[i:]), "seed %d at (%d, %d)", seed, x, y)
		}
	}
}

func TestACutWarpKeepsItsPixels(t *testing.T) {
	r := New(pool.New(1))
	for seed := range 300 {
		random := rand.New(rand.NewPCG(uint64(seed), 6))
		c := newComposite(random)
		whole := bytes.Clone(c.draw(r, Options{Kernel: goKernel}))
		kept := Box{int16(random.IntN(c.Target.W)), int16(random.IntN(c.Target.H)), MaxSide, MaxSide}
		for i, box := range c.List.Boxes {
			if c.List.Paints[i].Source == Warped && !box.Intersect(kept).Empty() {
				c.List.Boxes[i], c.List.Warps[i].Cut = box.Intersect(kept), true
			}
		}
		occlusion := oneOf(random, OcclusionOn, OcclusionOff)
		got := c.draw(r, Options{Kernel: oneOf(random, kernels...), Occlusion: occlusion})
		for y := int(kept.Y0); y < c.Target.H; y++ {
			from, to := 4*(y*c.Target.W+int(kept.X0)), 4*(y+1)*c.Target.W
			require.Equal(t, whole[from:to], got[from:to], "seed %d, row %d", seed, y)
		}
	}
}

func TestAnEighthOfAChessboardIsGrey(t *testing.T) {
	board, target := NewImage(64, 64), NewImage(8, 8)
	for i := range board.W * board.H {
		store(board.Pix[4*i:], opaqueBlack|0xffffff*pixel((i+i/64)%2))
	}
	warp := Warp{UX: 0.125, VY: 0.125, W: 64, H: 64, Sampling: components.SamplingAveraged}
	New(pool.New(1)).Draw(warpPass(target, board, warp))
	assert.Equal(t, bytes.Repeat([]byte{128, 128, 128, 255}, 64), target.Pix)
}

func TestTranslucentWhiteStaysWhiteWhenPremultiplied(t *testing.T) {
	target, white := NewImage(1, 1), Paint{Ink: Ink{Color: 0x80ffffff, Source: White}}
	New(pool.New(1)).Draw(Pass{
		Target: target, HasAlpha: true, Premultiplied: true, Rounding: RoundDown, Parts: []Part{{To: 2}},
		List: &List{Boxes: []Box{target.Bounds(), target.Bounds()}, Paints: []Paint{white, white}},
	})
	assert.Equal(t, []byte{191, 191, 191, 191}, target.Pix)
}

func TestDrawingAgainAllocatesNothing(t *testing.T) {
	r := New(pool.New(1))
	for seed := range 40 {
		c := newComposite(rand.New(rand.NewPCG(uint64(seed), 7)))
		r.Occlusion = Occlusion(seed % 3)
		assert.Zero(t, testing.AllocsPerRun(1, func() { r.Draw(c.Pass) }), "seed %d", seed)
	}
}

func TestMoreShownPiecesThanATileRemembers(t *testing.T) {
	const n = maxShown + 3*pickBatch
	pass := Pass{Target: NewImage(64, 8), List: new(List), Parts: []Part{{To: n}}, Rounding: RoundDown, Clear: true}
	pass.List.Resize(n)
	random := rand.New(rand.NewPCG(1, 3))
	for i := range n {
		x, y := int16(random.IntN(64)), int16(random.IntN(8))
		pass.List.Boxes[i] = Box{x, y, x + 1, y + 1}
		pass.List.Paints[i].Ink = Ink{Color: components.ARGB(random.Uint32() >> 6), Source: White}
	}
	r := New(pool.New(1))
	r.Occlusion = OcclusionOff
	r.Draw(pass)
	want := bytes.Clone(pass.Target.Pix)
	r.Occlusion = OcclusionOn
	r.Draw(pass)
	assert.Equal(t, want, pass.Target.Pix)
}
