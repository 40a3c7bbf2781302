package graphics

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func free(int64) bool { return true }

// sample is a region, with the slow and obvious test of its pixels.
type sample struct {
	Region
	holds func(x, y int) bool
}

const reach = 24 // of the samples, from the origin

func randomSample(random *rand.Rand) sample {
	number := func() int32 { return random.Int32N(reach) - reach/2 }
	offset := image.Pt(int(number()), int(number()))
	if random.IntN(3) == 0 {
		left, right, top, bottom := number(), number(), number(), number()
		return sample{NewEllipseRegion(left, right, top, bottom, offset), func(x, y int) bool {
			sum := new(big.Rat).Add(term(x-offset.X, left, right), term(y-offset.Y, top, bottom))
			return left != right && top != bottom && sum.Cmp(big.NewRat(1, 1)) <= 0
		}}
	}
	var xs, ys []int32
	for range 2 + random.IntN(6) {
		xs, ys = append(xs, number()), append(ys, number())
	}
	return sample{NewPolygonRegion(xs, ys, offset), func(x, y int) bool {
		return winding(xs, ys, float64(x-offset.X), float64(y-offset.Y)) != 0
	}}
}

// term is one axis of an ellipse's equation.
func term(at int, a, b int32) *big.Rat {
	centre, radius := float64(a+b)/2-1, (math.Abs(float64(b-a))-1.5)/2
	ratio := big.NewRat(int64(4*(float64(at)-centre)), int64(4*radius))
	return ratio.Mul(ratio, ratio)
}

func winding(xs, ys []int32, x, y float64) (sum int) {
	for i := range xs {
		x0, y0 := float64(xs[i]), float64(ys[i])
		x1, y1 := float64(xs[(i+1)%len(xs)]), float64(ys[(i+1)%len(ys)])
		if min(y0, y1) <= y && y < max(y0, y1) && x0+(x1-x0)*(y-y0)/(y1-y0) <= x {
			sum += int(math.Copysign(1, y1-y0))
		}
	}
	return sum
}

func TestRegionsMeetWhereTheyShareAPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var samples []sample
	var pixels []map[image.Point]bool
	for n := range 120 {
		s, inside := randomSample(random), map[image.Point]bool{}
		for y := -reach - 2; y <= reach; y++ {
			for x := -reach - 2; x <= reach; x++ {
				holds := s.holds(x, y)
				if RegionsMeet(PixelRegion{x, y}, s, free) != holds {
					require.Failf(t, "wrong pixel", "sample %d at %d, %d: want %v", n, x, y, holds)
				}
				if holds {
					inside[image.Pt(x, y)] = true
				}
			}
		}
		samples, pixels = append(samples, s), append(pixels, inside)
	}
	for a := range samples {
		for b := range samples {
			shared := false
			for p := range pixels[a] {
				shared = shared || pixels[b][p]
			}
			require.Equal(t, shared, RegionsMeet(samples[a], samples[b], free), "samples %d and %d", a, b)
		}
	}
}

func TestHugeRegionsTakeFewSteps(t *testing.T) {
	const far = maxCoordinate
	var none image.Point
	disc := NewEllipseRegion(-far, far, -far, far, none)
	corner := NewPolygonRegion([]int32{-far, -far / 2, -far}, []int32{-far, -far, -far / 2}, none)
	cup := NewPolygonRegion(
		[]int32{-far, -9, -9, 9, 9, far, far, -far},
		[]int32{-far, -far, 0, 0, -far, -far, far, far}, none)
	rod := NewPolygonRegion([]int32{-9, 9, 9, -9}, []int32{-far, -far, 0, 0}, none)
	for name, c := range map[string]struct {
		a, b Region
		want bool
	}{
		"disc and corner": {disc, corner, false},
		"disc and rod":    {disc, rod, true},
		"rod in cup":      {cup, rod, false},
		"too far":         {NewEllipseRegion(-far, far+1, -far, far, none), PixelRegion{}, false},
		"moved too far":   {NewEllipseRegion(-9, 9, -9, 9, image.Pt(math.MaxInt32, 0)), disc, false},
	} {
		var spent int64
		assert.Equal(t, c.want, RegionsMeet(c.a, c.b, func(steps int64) bool {
			spent += steps
			return true
		}), name)
		assert.Less(t, spent, int64(100_000), name)
	}
}

func TestASearchEndsWhenItIsNotPaid(t *testing.T) {
	const far = maxCoordinate
	upper := NewPolygonRegion([]int32{0, far, far}, []int32{0, 0, far}, image.Point{})
	lower := NewPolygonRegion([]int32{0, 0, far}, []int32{0, far, far}, image.Point{})
	asked := 0
	RegionsMeet(upper, lower, func(int64) bool {
		asked++
		return asked < 1000
	})
	assert.InDelta(t, 1000, asked, 100)
}
