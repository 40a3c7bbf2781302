package picture

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tinted is a user's image, whose own At allocates nothing.
type tinted struct {
	*image.RGBA
	tint color.Color
}

func (m tinted) At(int, int) color.Color { return m.tint }

func TestStraightConvertsEveryKindInAFewAllocations(t *testing.T) {
	r, noise := image.Rect(-3, 2, 30, 21), rand.NewChaCha8([32]byte{})
	rgba, nrgba, rgba64, nrgba64 := image.NewRGBA(r), image.NewNRGBA(r), image.NewRGBA64(r), image.NewNRGBA64(r)
	alpha, alpha16, gray, gray16 := image.NewAlpha(r), image.NewAlpha16(r), image.NewGray(r), image.NewGray16(r)
	cmyk, video := image.NewCMYK(r), image.NewNYCbCrA(r, image.YCbCrSubsampleRatio420)
	for _, pix := range [][]byte{
		rgba.Pix, nrgba.Pix, rgba64.Pix, nrgba64.Pix, alpha.Pix, alpha16.Pix, gray.Pix, gray16.Pix, cmyk.Pix,
		video.Y, video.Cb, video.Cr, video.A,
	} {
		_, _ = noise.Read(pix)
	}
	paletted := image.NewPaletted(r, color.Palette{color.RGBA{9, 8, 7, 99}})
	for _, m := range []image.Image{
		rgba, nrgba, rgba64, nrgba64, alpha, alpha16, gray, gray16, cmyk, video, &video.YCbCr, paletted,
		tinted{rgba, color.RGBA{1, 2, 3, 40}}, r,
	} {
		var got *image.NRGBA
		assert.Less(t, testing.AllocsPerRun(1, func() { got = Straight(m) }), 8.0, "%T", m)
		for i := range r.Dx() * r.Dy() {
			x, y := i%r.Dx(), i/r.Dx()
			c := m.At(r.Min.X+x, r.Min.Y+y)
			if deep, ok := c.(color.NRGBA64); ok {
				c = color.NRGBA{byte(deep.R >> 8), byte(deep.G >> 8), byte(deep.B >> 8), byte(deep.A >> 8)}
			}
			require.Equal(t, color.NRGBAModel.Convert(c), got.At(x, y), "%T", m)
		}
	}
}
