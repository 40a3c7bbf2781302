package picture

import (
	"image"
	"image/color"
)

// Straight copies any image into straight 8-bit RGBA, with its top left corner
// at (0, 0). Colours that are straight already keep their value at any alpha.
func Straight(src image.Image) *image.NRGBA {
	bounds := src.Bounds()
	dst := newImage(bounds.Size())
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
		return func(dst []byte, x, y int) {
			copy(dst, src.Pix[src.PixOffset(x, y):])
			for ; len(dst) >= 4; dst = dst[4:] {
				if p := (*pixel)(dst); p[3] != 255 {
					*p = unmultiplied(color.RGBA{p[0], p[1], p[2], p[3]}.RGBA())
				}
			}
		}
	case *image.NRGBA64:
		return byPixel(func(x, y int) pixel { return highBytes(src.NRGBA64At(x, y)) })
	case *image.NYCbCrA:
		return byPixel(func(x, y int) pixel { return unmultiplied(src.NYCbCrAAt(x, y).RGBA()) })
	case *image.RGBA64, *image.CMYK, *image.Alpha, *image.Alpha16, image.Rectangle:
		deep := src.(image.RGBA64Image)
		return byPixel(func(x, y int) pixel { return unmultiplied(deep.RGBA64At(x, y).RGBA()) })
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
	// Another type may embed one of those and change At, so no other method can be trusted.
	return byPixel(func(x, y int) pixel { return straight(src.At(x, y)) })
}

func byPixel(at func(x, y int) pixel) func(dst []byte, x, y int) {
	return func(dst []byte, x, y int) {
		for i := range len(dst) / 4 {
			*(*pixel)(dst[4*i:]) = at(x+i, y)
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
	switch c := c.(type) {
	case color.NRGBA:
		return pixel{c.R, c.G, c.B, c.A}
	case color.NRGBA64:
		return highBytes(c) // the standard conversion would premultiply on its way
	}
	return unmultiplied(c.RGBA())
}

func highBytes(c color.NRGBA64) pixel {
	return pixel{byte(c.R >> 8), byte(c.G >> 8), byte(c.B >> 8), byte(c.A >> 8)}
}

// unmultiplied is [color.NRGBAModel] without its interfaces, which allocate.
func unmultiplied(r, g, b, a uint32) pixel {
	if a == 0 {
		return pixel{}
	}
	if a != 0xffff {
		r, g, b = r*0xffff/a, g*0xffff/a, b*0xffff/a
	}
	return pixel{byte(r >> 8), byte(g >> 8), byte(b >> 8), byte(a >> 8)}
}

// adopt is Straight for a freshly decoded image, which need not be copied.
func adopt(decoded image.Image) *image.NRGBA {
	if img, ok := decoded.(*image.NRGBA); ok {
		return img
	}
	return Straight(decoded)
}
