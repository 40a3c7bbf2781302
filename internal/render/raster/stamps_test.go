package raster

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/testkit/naive"
)

// The store lasts from pass to pass, so it must notice a repainted picture, and cope with being full.
func TestStampsOutliveNeitherTheirPictureNorTheirRoom(t *testing.T) {
	const side, looks = 100, 14
	random, source := rand.New(rand.NewPCG(1, 9)), NewImage(side+looks, side)
	list := new(List)
	for i := range fewPieces + looks*sightingsToPay {
		list.Boxes = append(list.Boxes, Place(int64(i%looks*side), int64(i/looks), side, side))
		list.Paints = append(list.Paints, Paint{U: int16(i % looks), Ink: Ink{Color: 0xff20c080}})
	}
	draw := func(r *Rasterizer) []byte {
		target := NewImage((looks+1)*side, side)
		r.Tile, r.Occlusion = image.Pt(maxTileWidth, side), OcclusionOff
		r.Draw(Pass{
			Target: target, Clear: true, Backdrop: components.White, Rounding: RoundNearest,
			List: list, Parts: []Part{{To: len(list.Boxes)}}, Sources: &Sources{source},
		})
		return target.Pix
	}
	for _, kernel := range kernels {
		r := New(pool.New(1))
		r.Kernel = kernel
		for range 2 {
			picture := naive.Noise(random, image.Pt(source.W, source.H), 0, 90, 255)
			whiten(picture)
			copy(source.Pix, picture.NRGBA().Pix)
			source.Forget()
			want := draw(r)
			source.Study()
			require.True(t, bytes.Equal(want, draw(r)), kernel.Name())
		}
		if kernel.stamp != nil {
			require.Greater(t, int(r.tilers[0].stamps.next.soft), maxSoftDabs*3/4, "the store is not full")
		}
	}
}
