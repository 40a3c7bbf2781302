// Package compose is the one compositor: it runs plans, on the canvas and on surfaces.
package compose

import (
	"image"
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/render/plan"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/surface"
)

// Compositor owns the canvas.
type Compositor struct {
	rasterizer  *raster.Rasterizer
	surfaces    *surface.Store
	canvas      *raster.Image
	frame       image.RGBA
	writes      uint64
	filters     filters
	transparent bool
}

// New returns a compositor with a black canvas.
func New(size image.Point, surfaces *surface.Store, rasterizer *raster.Rasterizer) *Compositor {
	c := &Compositor{rasterizer: rasterizer, surfaces: surfaces, canvas: raster.NewImage(size.X, size.Y)}
	c.frame = image.RGBA(*c.canvas.NRGBA())
	rasterizer.Draw(raster.Pass{Target: c.canvas, Clear: true})
	return c
}

// MakeTransparent empties the canvas, and lets it be clear where it would be the
// black backdrop. Its pixels are premultiplied.
func (c *Compositor) MakeTransparent() {
	c.transparent = true
	clear(c.canvas.Pix)
}

// Frame returns the canvas's pixels.
func (c *Compositor) Frame() *image.RGBA { return &c.frame }

// Writes returns a count that grows whenever the canvas is written to.
func (c *Compositor) Writes() uint64 { return c.writes }

// SetPixels overwrites the canvas.
func (c *Compositor) SetPixels(pix []byte) {
	copy(c.canvas.Pix, pix)
	c.writes++
}

// Run runs a plan. It fails only if there is no room to copy a picture that a pass paints on.
func (c *Compositor) Run(passes plan.Plan) error {
	for i := range passes {
		pass := &passes[i]
		if pass.Target == plan.Canvas {
			c.runOnCanvas(pass)
		} else if err := c.runOnSurface(pass); err != nil {
			return err
		}
	}
	return nil
}

func (c *Compositor) runOnCanvas(pass *plan.Pass) {
	c.run(pass, c.canvas, false)
	if pass.Filter.Kind != plan.NoFilter || c.rasterizer.Touched() > 0 {
		c.writes++
	}
}

func (c *Compositor) runOnSurface(pass *plan.Pass) error {
	slot := pass.Target
	target, err := c.surfaces.Own(slot)
	if target == nil {
		return err
	}
	sources := c.surfaces.Images()
	if reads(pass, slot) {
		sources[slot] = target.Clone()
	}
	c.run(pass, target, c.surfaces.Info(slot).Kind != surface.OpaqueTarget)
	sources[slot] = target
	c.surfaces.Painted(slot)
	return nil
}

func reads(pass *plan.Pass, slot components.Slot) bool {
	if f := &pass.Filter; f.Kind != plan.NoFilter {
		return f.Source.Slot == slot || f.Kind == plan.Mix && f.Second.Slot == slot
	}
	return pass.Draw.Reads(slot)
}

func (c *Compositor) run(pass *plan.Pass, target *raster.Image, hasAlpha bool) {
	if pass.Filter.Kind != plan.NoFilter {
		c.rasterizer.Apply(c.filters.bind(&pass.Filter, c.surfaces.Images()), target, hasAlpha)
		return
	}
	c.rasterizer.Draw(c.bind(pass.Draw, target, hasAlpha))
}

func (c *Compositor) bind(draw raster.Pass, target *raster.Image, hasAlpha bool) raster.Pass {
	draw.Target, draw.HasAlpha, draw.Sources = target, hasAlpha, c.surfaces.Images()
	if c.transparent && target == c.canvas {
		draw.HasAlpha, draw.Premultiplied = true, true
		if draw.Backdrop.RGB() == 0 {
			draw.Backdrop = 0
		}
	}
	return draw
}

// Covers reports whether a drawing gives the same pixels whatever the canvas held.
func (c *Compositor) Covers(draw raster.Pass) bool {
	return c.rasterizer.Covers(c.bind(draw, c.canvas, false))
}

// Trace is [raster.Rasterizer.Trace] for a drawing on the canvas.
func (c *Compositor) Trace(draw raster.Pass, at image.Point) iter.Seq2[int, components.RGB] {
	return c.rasterizer.Trace(c.bind(draw, c.canvas, false), at)
}
