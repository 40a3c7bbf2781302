package raster

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestStencilsHaveTheBitsOfEachTexelAndCorner(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		m := NewImage(1+random.IntN(130), 1+random.IntN(6))
		alpha, runLength := byte(0), 1<<random.IntN(9)
		for i := 4; i < len(m.Pix); i += 4 { // the first stays clear, since an opaque image has no stencils
			if random.IntN(runLength) == 0 {
				alpha = []byte{0, 255, 1, 254}[random.IntN(2+2*random.IntN(2))]
			}
			store(m.Pix[i:], pixel(random.Uint32()>>8)|pixel(alpha)<<24)
		}
		m.Study()
		around := func(x0, y0, x1, y1 int) (bits [2]bool) {
			bits[1] = true
			for _, y := range []int{max(y0, 0), min(y1, m.H-1)} {
				for _, x := range []int{x0, x1} {
					var a byte
					if x >= 0 && x < m.W {
						a = m.Pix[4*(y*m.W+x)+3]
					}
					bits = [2]bool{bits[0] || a != 0, bits[1] && a == 255}
				}
			}
			return bits
		}
		bitsAt := func(g grid, x, y int) [2]bool {
			s := m.stencils[g]
			at := x/cellSide*s.stride + y
			return [2]bool{s.shows[at]>>(x%cellSide)&1 == 1, s.hides[at]>>(x%cellSide)&1 == 1}
		}
		for y := range m.H + 1 {
			for x := range m.W + 1 {
				require.Equal(t, around(x-1, y-1, x, y), bitsAt(betweenTexels, x, y))
				if y < m.H {
					require.Equal(t, around(x, y, x, y), bitsAt(onTexels, x, y))
				}
			}
		}
	}
}
