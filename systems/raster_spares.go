package systems

import (
	"image"

	"example.com/maid/internal/render/raster"
)

// spare is an image that a job draws in on the way. Nothing in it outlasts the job.
type spare struct {
	image  raster.Image
	memory []byte
}

// sized returns the image with some size, and any pixels.
func (s *spare) sized(size image.Point) *raster.Image {
	bytes := 4 * size.X * size.Y
	if len(s.memory) < bytes {
		s.memory = make([]byte, bytes)
	}
	s.image = raster.Image{Pix: s.memory[:bytes], W: size.X, H: size.Y}
	return &s.image
}

// drawSamples draws a pass premultiplied, with a block of samples for each pixel of its target.
func (r *Raster) drawSamples(draw raster.Pass, block image.Point) {
	target := draw.Target
	draw.Target, draw.Premultiplied = r.samples.sized(image.Pt(target.W*block.X, target.H*block.Y)), true
	r.rasterizer.Draw(draw)
	r.filters.shrink = raster.Shrink{Source: draw.Target, Block: block}
	r.rasterizer.Apply(&r.filters.shrink, target, true)
}
