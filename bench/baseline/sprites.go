// Package baseline hands maid's frames to other libraries as finished draw
// lists, and draws them with golang.org/x/image/draw.
package baseline

import (
	"errors"
	"image"
	"image/color"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/runner"
)

// Sprite is one command of a draw list.
type Sprite struct {
	Box     image.Rectangle // on the canvas
	Picture *image.NRGBA    // already tinted; nil for a fill
	From    image.Point     // the texel at the box's corner
	Fill    color.NRGBA
	Adds    bool         // otherwise it blends as normal
	Warp    *raster.Warp // if it is scaled or turned; it then shows all of the picture
}

// Pictures makes each picture that sprites show once, with its tint applied. No
// library has a faster way to draw them. The zero value is ready for use.
type Pictures struct{ made map[look]*image.NRGBA }

type look struct {
	source *raster.Image
	part   image.Rectangle
	tint   color.NRGBA
}

// Capture returns what a run's last frame drew on the canvas, from back to front.
func (p *Pictures) Capture(r *runner.Runner) (sprites []Sprite, err error) {
	passes := r.Inner().Job.Passes
	if len(passes) == 0 {
		return nil, errors.New("the last frame was not drawn")
	}
	list, size := passes[len(passes)-1].Draw.List, r.Config().Size
	canvas := raster.Box{X1: int16(size.X), Y1: int16(size.Y)}
	for i := range list.Boxes {
		c := list.Command(i)
		box := c.Box.Intersect(canvas)
		if box.Empty() {
			continue
		}
		if c.Paint.Mode != components.ModeNormal && c.Paint.Mode != components.ModeAdd {
			return nil, errors.New("only normal and additive blending can be compared")
		}
		sprites = append(sprites, p.sprite(c, box, r.Inner().Surfaces.Images()))
	}
	return sprites, nil
}

// sprite returns the part of a command within a box.
func (p *Pictures) sprite(c raster.Command, box raster.Box, sources *raster.Sources) Sprite {
	s := Sprite{
		Box:  image.Rect(int(box.X0), int(box.Y0), int(box.X1), int(box.Y1)),
		Adds: c.Paint.Mode == components.ModeAdd,
	}
	var tint color.NRGBA
	tint.A, tint.R, tint.G, tint.B = c.Paint.Color.Unpack()
	switch c.Paint.Source {
	case raster.White:
		s.Fill = tint
	case raster.Warped:
		s.Warp = new(c.Warp)
		part := image.Rect(0, 0, int(c.Warp.W), int(c.Warp.H)).Add(image.Pt(int(c.Warp.U), int(c.Warp.V)))
		s.Picture = p.picture(look{sources[c.Warp.Source], part, tint})
	default:
		source := sources[c.Paint.Source]
		s.Picture = p.picture(look{source, source.NRGBA().Rect, tint})
		s.From = image.Pt(int(c.Paint.U+box.X0-c.Box.X0), int(c.Paint.V+box.Y0-c.Box.Y0))
	}
	return s
}

func (p *Pictures) picture(l look) *image.NRGBA {
	if m := p.made[l]; m != nil {
		return m
	}
	m, source := image.NewNRGBA(image.Rectangle{Max: l.part.Size()}), l.source.NRGBA()
	times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	for y := range l.part.Dy() {
		for x := range l.part.Dx() {
			c, t := source.NRGBAAt(l.part.Min.X+x, l.part.Min.Y+y), l.tint
			m.SetNRGBA(x, y, color.NRGBA{times(c.R, t.R), times(c.G, t.G), times(c.B, t.B), times(c.A, t.A)})
		}
	}
	if p.made == nil {
		p.made = map[look]*image.NRGBA{}
	}
	p.made[l] = m
	return m
}
