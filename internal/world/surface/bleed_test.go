package surface

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/testkit/naive"
)

func TestClearTexelsTakeTheColourOfTheirVisibleNeighbours(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		p := naive.Noise(random, image.Pt(1+random.IntN(60), 1+random.IntN(6)), 0, 0, 1, 255)
		m := p.NRGBA()
		require.Equal(t, p.Bled().NRGBA().Pix, Preparer{Bleeds: true}.Prepare(m, components.NoColorkey).Pix)
		require.Equal(t, p.NRGBA().Pix, Preparer{}.Prepare(m, components.NoColorkey).Pix)
	}
}
