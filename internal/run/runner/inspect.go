package runner

import (
	"image"
	"iter"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/stage"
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
		for h := range r.world.All() {
			if o, visible := r.describe(h); visible && !yield(o) {
				return
			}
		}
	}
}

// ObjectsAt yields the objects that have a texel to show at a pixel, from back to front.
func (r *Runner) ObjectsAt(at image.Point) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		// A tick that did not compose has left the list behind the objects.
		tick := r.stage.Tick
		r.stage.Tick = stage.Tick{Presented: true}
		_ = new(systems.Resolve).Update(r.world) // it cannot fail
		r.stage.Tick = tick

		handles, pass := slices.Collect(r.world.All()), r.stage.CanvasPass()
		for i, after := range r.stage.Rasterizer.Trace(pass, at) {
			o, _ := r.describe(handles[i])
			if o.After = &after; !yield(o) {
				return
			}
		}
	}
}

func (r *Runner) describe(h components.Handle) (o Object, visible bool) {
	w := r.world
	if o.Plan, visible = systems.PlanOf(w, h); !visible {
		return o, false
	}
	o.Handle, o.Pose = h, stage.StoredPose(w, h)
	o.Position, _ = w.Transform.Get(h)
	if origin, _ := ecs.ColumnOf[journal.Origin](w).Get(h); r.interpreter != nil {
		o.BoundAt = r.interpreter.Machine.PlaceOf(uint32(origin))
	}
	once := func(name string, t components.Timing, runs bool) {
		if runs {
			o.Channels = append(o.Channels, Channel{Name: name, Delay: t.Delay, Duration: t.Duration})
		}
	}
	loop := func(name string, l components.Loop) {
		if l.Period > 0 {
			o.Channels = append(o.Channels, Channel{Name: name, Period: l.Period})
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
	return o, true
}

func valueOf[T any](column ecs.Column[T], h components.Handle) T {
	value, _ := column.Get(h)
	return value
}
