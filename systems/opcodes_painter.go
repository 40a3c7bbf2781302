package systems

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world/stage"
)

// painter runs the three later systems for the opcodes that draw at once.
type painter struct {
	animate Animate
	raster  Raster
}

func (p *painter) attach(w *ecs.World) {
	p.animate.attach(w)
	p.raster.attach(w)
}

func (p *painter) Sample() { p.animate.sampleAll() }

func (p *painter) Present(pay graphics.Pay) error {
	r, s := &p.raster, p.raster.stage
	p.animate.sampleAll()
	work := graphics.Work{Objects: int64(r.w.Len() + len(s.Polygons.All()) + r.resolve.refresh())}
	r.count(&work, s.FrameLayers())
	for _, t := range s.Transitions {
		r.count(&work, s.RangeLayers(t.Old))
		r.count(&work, s.RangeLayers(t.New))
		layers := int64(4)
		if t.Blur != nil {
			layers = blurLayers
		}
		work.Pixels += layers * int64(s.Canvas.Bounds().Area())
	}
	if !pay(work) || s.Drawing == stage.DrawNothing {
		return nil
	}
	if err := r.drawTransitions(); err != nil {
		return err
	}
	return r.drawInto(s.Target, r.passOf(s.FrameLayers(), s.ClearFrames))
}

// blurLayers is what the longest blur costs, in plain layers.
const blurLayers = 256

func (p *painter) PresentRange(objects components.Range, pay graphics.Pay) error {
	r, s := &p.raster, p.raster.stage
	p.animate.sampleRange(objects)
	from, to := r.order.Ranks(objects)
	work := graphics.Work{Objects: int64(int(to-from) + len(s.Polygons.In(objects)) + r.resolve.refresh())}
	r.count(&work, s.RangeLayers(objects))
	if !pay(work) || s.Drawing == stage.DrawNothing {
		return nil
	}
	if s.Target != stage.CanvasSlot {
		return r.drawInto(s.Target, r.passOf(s.RangeLayers(objects), s.ClearRanges))
	}
	pass := s.CanvasPass()
	pass.Layers, pass.Clear = s.RangeLayers(objects), s.ClearRanges || s.ClearOnce
	s.Rasterizer.Draw(pass)
	s.Overdrawn()
	return nil
}

// count adds the pixels that some layers cover in the selected target.
func (r *Raster) count(work *graphics.Work, layers []raster.Layer) {
	s, target := r.stage, r.stage.Canvas.Bounds()
	if s.Target != stage.CanvasSlot {
		size := s.Surfaces.Size(s.Target)
		target = raster.Box{X1: int16(size.X), Y1: int16(size.Y)}
	}
	pass := r.passOf(layers, false)
	work.Pixels += int64(target.Area()) + pass.Work(target)
}
