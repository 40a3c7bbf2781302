package picture

import (
	"image"
	"image/color"
)

// Straight copies any image into straight 8-bit RGBA, with its top left corner
// at (0, 0). Colours that are straight already keep their value at any alpha.
func Straight(src image.Image) *image.NRGBA {
	bounds := src.Bounds()
	dst := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	convert := rowConverter(src)
	for y := range bounds.Dy() {
		convert(row(dst, y), bounds.Min.X, bounds.Min.Y+y)
	}
	return dst
}

// rowConverter returns a function that fills dst with the pixels from (x, y) on.
func rowConverter(src image.Image) func(dst []byte, x, y int) {
	switch src := src.(type) {
	case *image.NRGBA:
		return func(dst []byte, x, y int) { copy(dst, src.Pix[src.PixOffset(x, y):]) }
	case *image.RGBA:
		if src.Opaque() {
			return func(dst []byte, x, y int) { copy(dst, src.Pix[src.PixOffset(x, y):]) }
		}
	case *image.Gray:
		return func(dst []byte, x, y int) { spreadGrey(dst, src.Pix[src.PixOffset(x, y):], 1) }
	case *image.Gray16:
		return func(dst []byte, x, y int) { spreadGrey(dst, src.Pix[src.PixOffset(x, y):], 2) }
	case *image.YCbCr:
		return func(dst []byte, x, y int) {
			for i := range len(dst) / 4 {
				c := src.YCbCrAt(x+i, y)
				r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
				*(*pixel)(dst[4*i:]) = pixel{r, g, b, 255}
			}
		}
	case *image.Paletted:
		colors := newPalette()
		for i, c := range src.Palette[:min(len(src.Palette), len(colors))] {
			colors[i] = straight(c)
		}
		return func(dst []byte, x, y int) { colors.unpack(dst, src.Pix[src.PixOffset(x, y):], 8) }
	}
	return func(dst []byte, x, y int) {
		for i := range len(dst) / 4 {
			*(*pixel)(dst[4*i:]) = straight(src.At(x+i, y))
		}
	}
}

// spreadGrey fills dst from levels of grey that are some bytes apart.
func spreadGrey(dst, levels []byte, stride int) {
	for i := range len(dst) / 4 {
		level := levels[i*stride]
		*(*pixel)(dst[4*i:]) = pixel{level, level, level, 255}
	}
}

func straight(c color.Color) pixel {
	if deep, ok := c.(color.NRGBA64); ok {
		// The standard conversion would premultiply on its way.
		return pixel{byte(deep.R >> 8), byte(deep.G >> 8), byte(deep.B >> 8), byte(deep.A >> 8)}
	}
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return pixel{n.R, n.G, n.B, n.A}
}

// adopt is Straight for a freshly decoded image, which need not be copied.
func adopt(decoded image.Image) *image.NRGBA {
	if img, ok := decoded.(*image.NRGBA); ok {
		return img
	}
	return Straight(decoded)
}
