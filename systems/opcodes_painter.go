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
	all, work := commands{0, r.w.Len()}, graphics.Work{Objects: int64(r.w.Len() + r.resolve.refresh())}
	r.count(&work, all)
	for _, t := range s.Transitions {
		r.count(&work, r.commandsOf(t.Old))
		r.count(&work, r.commandsOf(t.New))
		work.Pixels += 4 * int64(s.Canvas.Bounds().Area())
	}
	if !pay(work) || s.Drawing == stage.DrawNothing {
		return nil
	}
	err := r.drawTransitions()
	if err == nil {
		r.withoutTransitions(func() { err = r.drawInto(s.Target, &s.List, all, s.ClearFrames) })
	}
	return err
}

func (p *painter) PresentRange(objects components.Range, pay graphics.Pay) error {
	r, s := &p.raster, p.raster.stage
	p.animate.sampleRange(objects)
	from, to := r.order.Ranks(objects)
	work := graphics.Work{Objects: int64(int(to-from) + r.resolve.refresh())}
	run := r.commandsOf(objects)
	if r.count(&work, run); !pay(work) || s.Drawing == stage.DrawNothing {
		return nil
	}
	if s.Target != stage.CanvasSlot {
		return r.drawInto(s.Target, &s.List, run, s.ClearRanges)
	}
	pass := s.CanvasPass()
	pass.From, pass.To, pass.Clear = run.from, run.to, s.ClearRanges || s.ClearOnce
	s.Rasterizer.Draw(pass)
	s.Overdrawn()
	return nil
}

// count adds the pixels that some commands cover in the selected target.
func (r *Raster) count(work *graphics.Work, run commands) {
	s, target := r.stage, r.stage.Canvas.Bounds()
	if s.Target != stage.CanvasSlot {
		size := s.Surfaces.Size(s.Target)
		target = raster.Box{X1: int16(size.X), Y1: int16(size.Y)}
	}
	work.Pixels += int64(target.Area())
	for i := run.from; i < min(run.to, len(s.List.Boxes)); i++ {
		pixels := int64(s.List.Boxes[i].Intersect(target).Area())
		if s.List.Paints[i].Source == raster.Warped {
			pixels *= 3 // filtering takes about so much longer
		}
		work.Pixels += pixels
	}
}
