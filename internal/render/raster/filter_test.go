package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/testkit/naive"
)

// texelOf is clear outside the picture.
func texelOf(p *naive.Picture, x, y int) naive.RGBA {
	if !image.Pt(x, y).In(p.Bounds()) {
		return naive.RGBA{}
	}
	return p.At(x, y).RGBA
}

// meanOf rounds the mean of the texels that are nearest to some points.
func meanOf(p *naive.Picture, points [][2]float64) (mean naive.Pixel) {
	for _, at := range points {
		x, y := math.Floor(at[0]+0.5), math.Floor(at[1]+0.5)
		if max(math.Abs(at[0]-x), math.Abs(at[1]-y)) > 0.4999 {
			mean.Slack += 255/len(points) + 1
		}
		for c, level := range p.At(int(x), int(y)).RGBA {
			mean.RGBA[c] += level
		}
	}
	for c, sum := range mean.RGBA {
		mean.RGBA[c] = (sum + len(points)/2) / len(points)
	}
	return mean
}

// randomFilter returns a filter of a source, and what it makes of each pixel.
func randomFilter(random *rand.Rand, source *naive.Picture) (Filter, func(x, y int, under naive.RGBA) naive.Pixel) {
	m, length := imageOf(source), int32(random.IntN(70)-5)
	point := func() image.Point { return image.Pt(random.IntN(30), random.IntN(30)) }
	area := image.Rectangle{point(), point()}.Canon()
	switch random.IntN(6) {
	case 0:
		f := Mix{Picture{Image: m}, Picture{Grey: 200}, random.IntN(MixSteps + 1)}
		return f, func(x, y int, _ naive.RGBA) (mixed naive.Pixel) {
			for c, to := range [...]int{200, 200, 200, 0} {
				mixed.RGBA[c] = (texelOf(source, x, y)[c]*(256-f.Step) + to*f.Step) >> 8
			}
			return mixed
		}
	case 1:
		return Bands{m, []image.Rectangle{area}}, func(x, y int, under naive.RGBA) naive.Pixel {
			if image.Pt(x, y).In(area) {
				under = texelOf(source, x, y)
			}
			return naive.Pixel{RGBA: under}
		}
	case 2:
		f := Mosaic{m, point().Div(3), area, 1 + random.IntN(9)}
		return f, func(x, y int, under naive.RGBA) naive.Pixel {
			i, j := x-area.Min.X, y-area.Min.Y
			if image.Pt(x, y).In(area) {
				under = texelOf(source, f.Corner.X+i-i%f.Dot, f.Corner.Y+j-j%f.Dot)
			}
			return naive.Pixel{RGBA: under}
		}
	case 3:
		return KeepOpaque{m}, func(x, y int, under naive.RGBA) naive.Pixel {
			if texelOf(source, x, y)[3] == 255 {
				under[3] = 255
			}
			return naive.Pixel{RGBA: under}
		}
	case 4:
		sin, cos := math.Sincos(oneOf(random, 0, 7*random.Float64()))
		return LineBlur{m, length, cos, sin}, func(x, y int, _ naive.RGBA) naive.Pixel {
			var points [][2]float64
			for k := -math.Abs(float64(length)); k <= math.Abs(float64(length)); k++ {
				points = append(points, [2]float64{float64(x) + k*cos, float64(y) + k*sin})
			}
			return meanOf(source, points)
		}
	}
	c := point().Add(image.Pt(1, 0))
	return RadialBlur{m, length, int32(c.X), int32(c.Y)}, func(x, y int, _ naive.RGBA) naive.Pixel {
		points := [][2]float64{{float64(x), float64(y)}, {float64(x), float64(y)}}
		for k := -16.0; k <= 16; k++ {
			scale := 1 + k*float64(length)/(16*math.Hypot(float64(c.X), float64(c.Y)))
			dx, dy := float64(x-c.X)*scale, float64(y-c.Y)*scale
			points = append(points, [2]float64{float64(c.X) + dx, float64(c.Y) + dy})
		}
		return meanOf(source, points)
	}
}

func TestFiltersFollowTheirEquations(t *testing.T) {
	r := New(pool.New(2))
	for seed := range 300 {
		random := rand.New(rand.NewPCG(uint64(seed), 5))
		size := func() image.Point { return image.Pt(1+random.IntN(30), 1+random.IntN(40)) }
		want := naive.Noise(random, size())
		want.Opaque = random.IntN(2) == 0
		filter, pixelAt := randomFilter(random, naive.Noise(random, size(), 0, 99, 255))
		target := imageOf(want)
		r.Apply(filter, target, !want.Opaque)
		for i, under := range want.Pixels {
			x, y := i%target.W, i/target.W
			want.Set(x, y, pixelAt(x, y, under.RGBA))
		}
		require.NoError(t, want.Check(target.Pix), "seed %d: %T", seed, filter)
	}
}

func TestARadialBlurReachesTenPixels(t *testing.T) {
	for x, reached := range map[int]bool{389: false, 390: true, 410: true, 411: false} {
		source, target := NewImage(420, 401), NewImage(401, 401)
		source.row(400)[4*x] = 255
		New(pool.New(1)).Apply(RadialBlur{source, 50, 300, 400}, target, true)
		assert.Equal(t, reached, target.row(400)[4*400] > 0, "from x = %d", x)
	}
}

func TestBlursTakeAnyNumbers(t *testing.T) {
	source, target, r := NewImage(9, 9), NewImage(9, 9), New(pool.New(1))
	copy(source.Pix, whiteRow)
	for _, n := range []int32{0, math.MinInt32, math.MaxInt32} {
		blurs := []Filter{LineBlur{source, n, 0.6, 0.8}, RadialBlur{source, n, 0, 0}, RadialBlur{source, n, n, n}}
		for _, f := range blurs {
			r.Apply(f, target, true)
			assert.Equal(t, source.Pix, target.Pix, "%T of %d", f, n)
		}
	}
}
