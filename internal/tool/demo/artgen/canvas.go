package main

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// A canvas is painted in units of its own: zoom pixels each, from an origin.
type canvas struct {
	bounds image.Rectangle
	pixels []tone
	origin point // in pixels
	zoom   float64
}

func newCanvas(width, height int, origin point, zoom float64) *canvas {
	return &canvas{image.Rect(0, 0, width, height), make([]tone, width*height), origin, zoom}
}

func (c *canvas) pixel(x, y int) *tone {
	return &c.pixels[min(max(y, 0), c.bounds.Dy()-1)*c.bounds.Dx()+min(max(x, 0), c.bounds.Dx()-1)]
}

// fill paints the union of shapes that wind the same way, or lie apart.
func (c *canvas) fill(with paint, shapes ...shape) {
	var area image.Rectangle
	placed := make([]shape, len(shapes))
	for i, s := range shapes {
		placed[i] = s.placed(c.origin.x, c.origin.y, c.zoom, c.zoom)
		for _, p := range placed[i] {
			area = area.Union(image.Rect(int(p.x)-1, int(p.y)-1, int(p.x)+2, int(p.y)+2))
		}
	}
	rasterizer := vector.NewRasterizer(area.Dx(), area.Dy())
	for _, s := range placed {
		s = s.placed(float64(-area.Min.X), float64(-area.Min.Y), 1, 1)
		rasterizer.MoveTo(float32(s[0].x), float32(s[0].y))
		for _, p := range s[1:] {
			rasterizer.LineTo(float32(p.x), float32(p.y))
		}
		rasterizer.ClosePath()
	}
	coverage := image.NewAlpha(area)
	rasterizer.Draw(coverage, area, image.Opaque, image.Point{})

	area = area.Intersect(c.bounds)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if covered := coverage.AlphaAt(x, y).A; covered > 0 {
				center := point{(float64(x) + 0.5 - c.origin.x) / c.zoom, (float64(y) + 0.5 - c.origin.y) / c.zoom}
				c.pixel(x, y).cover(with.at(center).faded(float64(covered) / 255))
			}
		}
	}
}

func (c *tone) cover(over tone) {
	if alpha := over.a + c.a*(1-over.a); alpha > 0 {
		*c = c.toward(over, over.a/alpha)
		c.a = alpha
	}
}

func (c *canvas) stroke(with paint, width float64, shapes ...shape) {
	for _, s := range shapes {
		c.fill(with, s.widened(width, width)...)
	}
}

// shine paints a halo.
func (c *canvas) shine(center point, radius float64, light tone) {
	c.fill(halo(center, radius, light), circle(center.x, center.y, radius))
}

// picture returns the canvas with its own alpha.
func (c *canvas) picture() *image.NRGBA {
	level := func(part float64) uint8 { return uint8(math.Round(255 * clamp(part))) }
	picture := image.NewNRGBA(c.bounds)
	for i, p := range c.pixels {
		picture.SetNRGBA(i%c.bounds.Dx(), i/c.bounds.Dx(), color.NRGBA{level(p.r), level(p.g), level(p.b), level(p.a)})
	}
	return picture
}

// keyed returns the canvas with no alpha, on a magenta ground.
func (c *canvas) keyed() *image.NRGBA {
	for i := range c.pixels {
		if c.pixels[i].a < 0.5 {
			c.pixels[i] = hex(0xff00ff)
		}
		c.pixels[i].a = 1
	}
	return c.picture()
}

// soft returns the canvas with its own alpha, and with edge in its clear
// pixels, whose colour shows when a picture is filtered.
func (c *canvas) soft(edge tone) *image.NRGBA {
	for i := range c.pixels {
		if c.pixels[i].a == 0 {
			c.pixels[i] = edge.faded(0)
		}
	}
	return c.picture()
}
