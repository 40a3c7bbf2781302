package runner

import (
	"image"
	"iter"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world"
	"example.com/maid/systems"
)

// Object is a visible object, described for a person.
type Object struct {
	systems.Plan
	Handle   components.Handle
	Position components.Transform
	Pose     components.Pose // as it is stored
	Channels []Channel
	BoundAt  program.Place
	After    *components.RGB // the pixel that was asked about, once this is drawn
}

// Channel is a running animation, named by the opcode that starts it.
type Channel struct {
	Name     string `json:"name"`
	Delay    int32  `json:"delay,omitzero"`
	Duration int32  `json:"duration,omitzero"`
	Period   int32  `json:"period,omitzero"`
}

// Objects yields the visible objects from back to front.
func (r *Runner) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for h := range r.public.All() {
			if o, visible := r.describe(h); visible && !yield(o) {
				return
			}
		}
	}
}

// ObjectsAt yields the objects that have a texel to show at a pixel, from back to front.
func (r *Runner) ObjectsAt(at image.Point) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for h, after := range r.world.Host.Painter.Trace(at) {
			o, _ := r.describe(h)
			o.After = &after
			if !yield(o) {
				return
			}
		}
	}
}

func (r *Runner) describe(h components.Handle) (o Object, visible bool) {
	w := r.public
	if o.Plan, visible = systems.PlanOf(r.public, h); !visible {
		return o, false
	}
	o.Handle, o.Pose = h, world.PoseOf(r.world.StoredPose(h))
	o.Position, _ = w.Transform.Get(h)
	o.Channels = channelsOf(w, h)
	if script := r.Script(); script != nil {
		o.BoundAt = script.Machine.PlaceOf(uint32(valueOf(ecs.ColumnOf[world.Origin](w), h)))
	}
	return o, true
}

func channelsOf(w *ecs.World, h components.Handle) (channels []Channel) {
	once := func(name string, t components.Timing, runs bool) {
		if runs {
			channels = append(channels, Channel{Name: name, Delay: t.Delay, Duration: t.Duration})
		}
	}
	loop := func(name string, l components.Loop) {
		if l.Period > 0 {
			channels = append(channels, Channel{Name: name, Period: l.Period})
		}
	}
	fade, fades := w.Fade.Get(h)
	once("fade", fade.Timing, fades)
	scale, scales := w.ScaleTo.Get(h)
	once("scale-to", scale.Timing, scales)
	turn, turns := w.RotateTo.Get(h)
	once("rotate-to", turn.Timing, turns)
	shift, shifts := w.TranslateTo.Get(h)
	once("translate-to", shift.Timing, shifts)
	cells, plays := w.Cells.Get(h)
	once("cells", cells.Timing, plays)
	loop("loop-color", valueOf(w.LoopColor, h).Loop)
	loop("loop-scale", valueOf(w.LoopScale, h).Loop)
	loop("loop-rotate", valueOf(w.LoopRotate, h).Loop)
	loop("loop-translate", valueOf(w.LoopTranslate, h).Loop)
	loop("loop-cells", valueOf(w.LoopCells, h).Loop)
	return channels
}

func valueOf[T any](column ecs.Column[T], h components.Handle) T {
	value, _ := column.Get(h)
	return value
}
