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
	"example.com/maid/internal/world/stage"
)

// Sprite is one command of a draw list.
type Sprite struct {
	Box     image.Rectangle // on the canvas
	Picture *image.NRGBA    // nil for a fill
	From    image.Point     // the texel at the box's corner
	Color   color.NRGBA     // multiplies each texel
	Warp    *raster.Warp    // if it is scaled or turned; it then shows all of the picture
}

// Plain is the colour that leaves a picture as it is.
var Plain = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// Capture returns what a run's last frame drew on the canvas, from back to front.
func Capture(r *runner.Runner) (sprites []Sprite, err error) {
	s, pictures := stage.Of(r.World()), map[raster.Source]*image.NRGBA{}
	for slot, m := range s.Surfaces.Images() {
		if m != nil {
			pictures[raster.Source(slot)] = m.NRGBA()
		}
	}
	for i := range s.List.Boxes {
		c := s.List.Command(i)
		box := c.Box.Intersect(s.Canvas.Bounds())
		if box.Empty() {
			continue
		}
		if c.Paint.Mode != components.ModeNormal {
			return nil, errors.New("only normal blending can be compared")
		}
		sprite := Sprite{Box: image.Rect(int(box.X0), int(box.Y0), int(box.X1), int(box.Y1)), Picture: pictures[c.Paint.Source]}
		sprite.From = image.Pt(int(c.Paint.U+box.X0-c.Box.X0), int(c.Paint.V+box.Y0-c.Box.Y0))
		sprite.Color.A, sprite.Color.R, sprite.Color.G, sprite.Color.B = c.Paint.Color.Unpack()
		if c.Paint.Source == raster.Warped {
			sprite.Warp, sprite.Picture = new(c.Warp), pictures[c.Warp.Source]
		}
		sprites = append(sprites, sprite)
	}
	return sprites, nil
}
