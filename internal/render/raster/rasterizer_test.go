package raster

import (
	"bytes"
	"flag"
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

var composites = flag.Int("composites", 1500, "how many random passes to check")

func imageOf(p *naive.Picture) *Image {
	m := NewImage(p.Size.X, p.Size.Y)
	copy(m.Pix, p.NRGBA().Pix)
	return m
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// composite is a random pass, and what the reference makes of it.
type composite struct {
	Pass
	before []byte
	want   *naive.Picture
}

func newComposite(random *rand.Rand) composite {
	size := image.Pt(1+random.IntN(oneOf(random, 20, 70, 200)), 1+random.IntN(oneOf(random, 6, 24, 50)))
	c := composite{want: naive.Noise(random, size)}
	c.Pass = Pass{HasAlpha: random.IntN(3) == 0, List: new(List), Sources: new(Sources), Rounding: oneOf(random, RoundDown, RoundNearest), Clear: random.IntN(3) == 0}
	if !c.HasAlpha {
		c.want = naive.Noise(random, size, 255)
		c.want.Opaque = true
	}
	c.Target, c.before = imageOf(c.want), c.want.NRGBA().Pix
	if c.Clear {
		c.want.Fill(c.want.Bounds(), naive.RGBA{})
	}
	var pictures []*naive.Picture
	for slot, alphas := range [][]int{{255}, {0, 255}, {0, 255}, {0, 1, 128, 254, 255}, nil} {
		pictures = append(pictures, naive.Noise(random, image.Pt(1+random.IntN(oneOf(random, 9, 40, 180)), 1+random.IntN(oneOf(random, 9, 20, 45))), alphas...))
		if slot > 0 && random.IntN(2) == 0 {
			clearCorners(random, pictures[slot])
		}
		if c.Sources[slot] = imageOf(pictures[slot]); random.IntN(8) > 0 {
			c.Sources[slot].Study()
		}
	}
	n, plainShare := random.IntN(oneOf(random, 4, 12, 40)), random.Float64()
	if size.X*size.Y < 200 && random.IntN(8) == 0 {
		n = random.IntN(2500) // several batches
	}
	c.List.Resize(n)
	c.List.AllowWarps()
	c.CopyClear = random.IntN(4) == 0
	var s sprite
	layerLength, drawn := oneOf(random, 2, 10, 1500, 1<<30, 1<<30), random.IntN(4) > 0
	c.Layers = []Layer{{}}
	for i, runLength := 0, oneOf(random, 1, 1, 4, 30); i < n; i++ {
		if i == 0 || random.IntN(runLength) == 0 {
			s = c.newSprite(random, pictures, random.Float64() < plainShare)
		} else if random.IntN(4) == 0 {
			s.vary(random)
		}
		if random.IntN(layerLength) == 0 {
			if random.IntN(2) == 0 {
				c.addPolygon(random, pictures)
			}
			drawn = random.IntN(4) > 0
			c.Layers = append(c.Layers, Layer{From: i, To: i})
		}
		c.add(random, i, s, drawn)
	}
	return c
}

func clearCorners(random *rand.Rand, p *naive.Picture) {
	centre, radius := image.Pt(random.IntN(p.Size.X), random.IntN(p.Size.Y)), random.IntN(p.Size.X+p.Size.Y)/2
	for i := range p.Pixels {
		if dx, dy := i%p.Size.X-centre.X, i/p.Size.X-centre.Y; max(dx, -dx)+max(dy, -dy) >= radius {
			p.Pixels[i].RGBA[3] = 0
		}
	}
}

// sprite is all of a command but its place.
type sprite struct {
	ink     Ink
	picture *naive.Picture
	part    image.Rectangle
	plain   bool
}

// vary changes one thing, which a loop over like sprites must notice.
func (s *sprite) vary(random *rand.Rand) {
	step := oneOf(random, image.Pt(1, 0), image.Pt(0, 1), image.Pt(-1, 0), image.Pt(0, -1))
	part := oneOf(random, s.part, s.part.Add(step), image.Rectangle{s.part.Min, s.part.Max.Add(step)})
	if part == s.part {
		s.ink.Color ^= 0x80000000
	} else if !part.Empty() && part.In(s.picture.Bounds()) {
		s.part = part
	}
}

func (c *composite) newSprite(random *rand.Rand, pictures []*naive.Picture, plain bool) sprite {
	ink := Ink{Color: components.White, Source: Source(random.IntN(len(pictures)))}
	picture := pictures[ink.Source]
	if !plain {
		ink.Color = components.ARGB(random.Uint32()) | oneOf[components.ARGB](random, 0, 0, 0xff000000, 0xffffff, components.White)
		ink.Mode = oneOf[components.Mode](random, 0, 0, 0, 1, 2, 3)
		if random.IntN(5) == 0 {
			ink.Source, picture = White, naive.NewPicture(image.Pt(2*c.Target.W, 2*c.Target.H), false)
			picture.Fill(picture.Bounds(), naive.RGBA{255, 255, 255, 255})
		}
	}
	part := picture.Bounds()
	if random.IntN(2) == 0 {
		part.Min = image.Pt(random.IntN(part.Max.X), random.IntN(part.Max.Y))
		part.Max = part.Min.Add(image.Pt(1+random.IntN(part.Dx()), 1+random.IntN(part.Dy())))
	}
	return sprite{ink, picture, part, plain}
}

func (c *composite) add(random *rand.Rand, i int, s sprite, drawn bool) {
	ink, part := s.ink, s.part
	x, y := random.IntN(c.Target.W+part.Dx()+2)-part.Dx()-1, random.IntN(c.Target.H+part.Dy()+2)-part.Dy()-1
	at, box, paint := naive.Affine{X: float64(x), Y: float64(y), UX: 1, VY: 1}, &c.List.Boxes[i], &c.List.Paints[i]
	if paint.Ink = ink; s.plain || random.IntN(3) > 0 {
		if *box = Place(int64(x), int64(y), int64(part.Dx()), int64(part.Dy())); ink.Source != White {
			paint.U, paint.V = int16(part.Min.X), int16(part.Min.Y)
		}
	} else {
		sin, cos := math.Sincos(oneOf(random, 0, 0, math.Pi/2, 7*random.Float64(), 7*random.Float64()))
		sx, sy := oneOf(random, 1, -1, 0.5, 0.1+4*random.Float64()), oneOf(random, 1, 2, 0.1+4*random.Float64())
		at = naive.Affine{X: at.X + random.Float64(), Y: at.Y + oneOf(random, 0, 0.5, random.Float64()), UX: sx * cos, UY: sx * sin, VX: -sy * sin, VY: sy * cos}
		c.List.Warps[i] = warpOf(at, part, ink.Source)
		*box, paint.Source = c.List.Warps[i].Box(), Warped
	}
	if drawn {
		c.Layers[len(c.Layers)-1].To++
		c.want.Draw(s.picture, part, at, c.naiveInk(ink.Color, ink.Mode))
	}
}

func warpOf(at naive.Affine, part image.Rectangle, source Source) Warp {
	return Warp{
		X: at.X, Y: at.Y, UX: at.UX, UY: at.UY, VX: at.VX, VY: at.VY, Source: source,
		U: int16(part.Min.X), V: int16(part.Min.Y), W: int32(part.Dx()), H: int32(part.Dy()),
	}
}

func naiveColor(c components.ARGB) naive.RGBA {
	a, r, g, b := c.Unpack()
	return naive.RGBA{int(r), int(g), int(b), int(a)}
}

func (p *Pass) naiveInk(color components.ARGB, mode components.Mode) naive.Ink {
	return naive.Ink{Color: naiveColor(color), Mode: int(mode), Nearest: p.Rounding == RoundNearest, CopyClear: p.CopyClear}
}

func (c *composite) draw(r *Rasterizer, o Options) []byte {
	copy(c.Target.Pix, c.before)
	r.Options = o
	r.Draw(c.Pass)
	return c.Target.Pix
}

func TestEveryPathDrawsWhatTheEquationsSay(t *testing.T) {
	var rasterizers []*Rasterizer
	for _, workers := range []int{1, 2, 3, 8} {
		rasterizers = append(rasterizers, New(pool.New(workers)))
	}
	for seed := range *composites {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		c := newComposite(random)
		studied, unstudied := c.Sources, *c.Sources
		for slot, m := range studied[:5] {
			unstudied[slot] = m.Clone()
		}
		c.Sources = &unstudied // which keeps the first drawing off every path that knows a picture's alpha
		plain := bytes.Clone(c.draw(rasterizers[0], Options{Kernel: goKernel, Occlusion: OcclusionOff}))
		c.Sources = studied
		require.NoError(t, c.want.Check(plain), "seed %d", seed)
		for _, kernel := range kernels {
			for _, occlusion := range []Occlusion{OcclusionOn, oneOf(random, OcclusionOff, OcclusionAuto)} {
				tile := oneOf(random, image.Point{}, image.Pt(maxTileWidth, 1+random.IntN(9)), image.Pt(1+random.IntN(70), 1+random.IntN(20)))
				got := c.draw(oneOf(random, rasterizers...), Options{kernel, tile, occlusion, random.IntN(2) == 0})
				require.True(t, bytes.Equal(plain, got), "seed %d: %s, tile %v, occlusion %d: %v", seed, kernel.Name(), tile, occlusion, c.want.Check(got))
			}
		}
	}
}

func TestAWarpStaysTrueAcrossTheLargestTarget(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for _, size := range []image.Point{{MaxSide, 2}, {2, MaxSide}} {
		picture, want := naive.Noise(random, image.Pt(300, 300), 255), naive.NewPicture(size, true)
		at := naive.Affine{X: -900.3, Y: -800.7, UX: 61.7, UY: 1.3, VX: -0.9, VY: 63.1}
		warp := warpOf(at, picture.Bounds(), 0)
		list := &List{[]Box{warp.Box()}, []Paint{{Ink: Ink{Color: components.White, Source: Warped}}}, []Warp{warp}}
		pass := Pass{Target: imageOf(want), List: list, Layers: []Layer{{To: 1}}, Sources: &Sources{imageOf(picture)}, Rounding: RoundDown}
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

func TestMoreShownPiecesThanATileRemembers(t *testing.T) {
	const n = maxShown + 3*pickBatch
	pass := Pass{Target: NewImage(64, 8), List: new(List), Layers: []Layer{{To: n}}, Sources: new(Sources), Rounding: RoundDown, Clear: true}
	pass.List.Resize(n)
	random := rand.New(rand.NewPCG(1, 3))
	for i := range n {
		x, y := int16(random.IntN(64)), int16(random.IntN(8))
		pass.List.Boxes[i], pass.List.Paints[i].Ink = Box{x, y, x + 1, y + 1}, Ink{Color: components.ARGB(random.Uint32() >> 6), Source: White}
	}
	r := New(pool.New(1))
	r.Occlusion = OcclusionOff
	r.Draw(pass)
	want := bytes.Clone(pass.Target.Pix)
	r.Occlusion = OcclusionOn
	r.Draw(pass)
	assert.Equal(t, want, pass.Target.Pix)
}
