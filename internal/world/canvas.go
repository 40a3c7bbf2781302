package world

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// Canvas is the pixels of the frame. On one that is not cleared, later frames depend on them.
type Canvas struct {
	Image *raster.Image
	Frame image.RGBA // the same memory
	// Writes grows whenever the pixels are written to.
	Writes uint64
	// Current says that they are what composing would give, but for pending changes.
	Current bool

	changed image.Rectangle
}

// Wrote notes a write, which has changed no pixel outside an area.
func (c *Canvas) Wrote(area image.Rectangle) {
	c.Writes++
	c.changed = c.changed.Union(area.Intersect(c.Frame.Rect))
}

// TakeChanged returns the box around the pixels that may have changed since the last call.
func (c *Canvas) TakeChanged() image.Rectangle {
	changed := c.changed
	c.changed = image.Rectangle{}
	return changed
}

// Canvas returns the canvas, which starts out black or clear. A world that is never drawn needs none.
func (w *Core) Canvas() *Canvas {
	if w.canvas == nil {
		m := raster.NewImage(w.Config.Size.X, w.Config.Size.Y)
		w.canvas = &Canvas{Image: m, Frame: image.RGBA(*m.NRGBA())}
		for alpha := 3; !w.Host.Transparent && alpha < len(m.Pix); alpha += 4 {
			m.Pix[alpha] = 255
		}
	}
	return w.canvas
}

// OnCanvas gives a drawing the canvas as its target, and the slots as its sources.
func (w *Core) OnCanvas(draw raster.Pass) raster.Pass {
	draw.Target, draw.Sources = w.Canvas().Image, w.Surfaces.SourcesFor(draw.List)
	if w.Host.Transparent {
		draw.HasAlpha, draw.Premultiplied = true, true
	}
	return draw
}

// Backdrop returns the colour that the canvas is cleared with. On a transparent one, black is clear.
func (w *Core) Backdrop() components.ARGB {
	if w.Host.Transparent && w.Stage.Backdrop == 0 {
		return 0
	}
	return w.Stage.Backdrop.WithAlpha(255)
}
