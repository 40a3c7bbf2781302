package raster

import "image"

// Shrink gives each pixel the mean of a block of premultiplied texels, as a straight colour.
type Shrink struct {
	Source *Image      // with a block for each pixel of the target. With blocks of 1, it may be that
	Block  image.Point // of at most 256 texels, so that their sum fits 16 bits
}

func (f Shrink) filterRows(b rowRange) { b.eachRow(f.filterRow) }

func (f Shrink) filterRow(row []byte, y int) {
	pixels, count := pixelsOf(row), uint32(f.Block.X*f.Block.Y)
	band := pixelsOf(f.Source.Pix)[y*f.Block.Y*f.Source.W:][:f.Block.Y*f.Source.W]
	for x := range pixels {
		if count == 1 && band[x].get()>>24 == 255 {
			pixels[x] = band[x]
			continue
		}
		var sum lanes
		for at := x * f.Block.X; at < len(band); at += f.Source.W {
			for _, texel := range band[at:][:f.Block.X] {
				sum += texel.get().lanes()
			}
		}
		pixels[x].set(straightMean(sum, count))
	}
}

func straightMean(sum lanes, count uint32) pixel {
	alphas := uint32(sum >> 48)
	if alphas == 0 {
		return 0
	}
	level := func(n lanes) pixel { return pixel(min((255*uint32(n&0xffff)+alphas/2)/alphas, 255)) }
	return level(sum) | level(sum>>32)<<8 | level(sum>>16)<<16 | pixel((alphas+count/2)/count)<<24
}
