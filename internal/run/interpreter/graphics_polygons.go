package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

func (in *Interpreter) polygonHandlers() vm.Handlers {
	return vm.Join(
		vm.On(in.createPolygon), vm.On(in.setPolygonTexture), vm.On(in.setPolygonColor), vm.On(in.fadePolygon),
	)
}

// editPolygon returns a polygon that is about to change.
func (in *Interpreter) editPolygon(m *vm.Machine, h components.Handle) (*world.Polygon, error) {
	m.Charge(graphics.ObjectSteps)
	return in.graphics.EditPolygon(h)
}

func (in *Interpreter) createPolygon(m *vm.Machine, o op.CreatePolygon) error {
	const fan = 1
	count := o.Count
	if count < 1 {
		m.Warnf("a polygon of %d vertices is not made", count)
		return nil
	}
	m.Charge(graphics.ObjectSteps)
	p, err := in.graphics.ResizePolygon(callerOf(m), o.Handle, int(count))
	if err != nil {
		return err
	}
	xs, ys := o.Xs.Read(nil, count), o.Ys.Read(nil, count)
	us, vs := o.Us.Read(nil, count), o.Vs.Read(nil, count)
	alphas, rgbs := o.Alphas.Read(nil, count), o.RGBs.Read(nil, count)
	if m.Err() != nil {
		return nil
	}
	p.Shape.Fan = o.Flags&fan != 0
	for i := range p.Shape.Vertices {
		own := components.RGB(rgbs[i]).WithAlpha(uint8(min(max(alphas[i], 0), 255)))
		p.Shape.Vertices[i] = raster.Vertex{X: xs[i], Y: ys[i], U: us[i], V: vs[i], Color: own}
	}
	return nil
}

func (in *Interpreter) setPolygonTexture(m *vm.Machine, o op.SetPolygonTexture) error {
	texture, shown := o.Stage, o.Slot
	if texture != 0 && texture != 1 {
		m.Warnf("a polygon has the texture stages 0 and 1, and no stage %d", texture)
		return nil
	}
	if err := surface.CheckSlot(shown); err != nil && shown != raster.NoTexture {
		return err
	}
	p, err := in.editPolygon(m, o.Handle)
	if err == nil {
		p.Shape.Textures[texture] = shown
	}
	return err
}

func (in *Interpreter) setPolygonColor(m *vm.Machine, o op.SetPolygonColor) error {
	p, err := in.editPolygon(m, o.Handle)
	if err == nil {
		p.Shape.Color = components.Color{ARGB: o.Color.Or(p.Shape.Color.ARGB), Mode: o.Mode}
	}
	return err
}

func (in *Interpreter) fadePolygon(m *vm.Machine, o op.FadePolygon) error {
	if o.Timing.Duration < 1 {
		return nil
	}
	p, err := in.editPolygon(m, o.Handle)
	if err == nil {
		stored := p.Shape.Color.ARGB
		p.Fade = components.Fade{Timing: o.Timing, To: o.Color.Or(stored), Value: stored}
		p.Start = components.Start{}
	}
	return err
}
