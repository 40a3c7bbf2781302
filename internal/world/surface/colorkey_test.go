package surface

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAKeyedTexelTakesTheMeanOfItsUnkeyedNeighbours(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	isKeyed := func(c color.NRGBA) bool { return c.R == 1 && c.G == 2 && c.B == 3 }
	for range 300 {
		m := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(70), 1+random.IntN(9)))
		share := []float64{0, 0.01, 0.3, 0.99, 1}[random.IntN(5)]
		for texel := range slices.Chunk(m.Pix, 4) {
			for i := range texel {
				texel[i] = uint8(min(random.IntN(400), 255))
			}
			if random.Float64() < share {
				copy(texel, []byte{1, 2, 3})
			}
		}
		want := image.NewNRGBA(m.Rect)
		for i := range len(m.Pix) / 4 {
			x, y := i%m.Rect.Dx(), i/m.Rect.Dx()
			var r, g, b, n int
			for k := range 9 {
				at := image.Pt(x+k%3-1, y+k/3-1)
				if c := m.NRGBAAt(at.X, at.Y); at.In(m.Rect) && !isKeyed(c) {
					r, g, b, n = r+int(c.R), g+int(c.G), b+int(c.B), n+1
				}
			}
			c := m.NRGBAAt(x, y)
			n = max(n, 1)
			if isKeyed(c) {
				c = color.NRGBA{uint8(r / n), uint8(g / n), uint8(b / n), 0}
			}
			want.SetNRGBA(x, y, c)
		}
		require.Equal(t, want.Pix, Preparer{}.Prepare(m, 0x010203).Pix)
	}
}
