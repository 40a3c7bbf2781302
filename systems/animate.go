package systems

import (
	"slices"
	"sync"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world/polygon"
	"example.com/maid/internal/world/stage"
)

// Animate sets the Value of each running channel for the world's time. It
// starts the clocks of visible objects, and ends the one-shot channels whose
// time is up: they store their targets and are removed.
type Animate struct {
	w     *ecs.World
	stage *stage.Stage
	visit func(ecs.Batch) // sampleBatch, bound once

	lock  sync.Mutex
	ended []ending // kept for later, since ending one moves its object
}

// Update implements [ecs.System].
func (a *Animate) Update(w *ecs.World) error {
	w.Vouch()
	if a.attach(w); a.stage.Open() {
		a.sampleAll()
	}
	return nil
}

func (a *Animate) attach(w *ecs.World) {
	if a.w != w {
		a.w, a.stage, a.visit = w, stage.Of(w), a.sampleBatch
	}
}

func (a *Animate) sampleAll() {
	a.sampleTransitions()
	a.samplePolygons(a.stage.Polygons.All())
	a.sampleCamera()
	a.w.Parallel(a.visit)
	a.storeEnded()
	a.stage.Force = false
}

func (a *Animate) sampleRange(r components.Range) {
	a.samplePolygons(a.stage.Polygons.In(r))
	a.sampleCamera()
	for h := range a.w.Handles(r) {
		b, _ := a.w.BatchOf(h)
		a.sampleBatch(b)
	}
	a.storeEnded()
}

func (a *Animate) sampleBatch(b ecs.Batch) {
	if a.w.Surface.Read(b) == nil {
		return
	}
	if a.w.Anim.Read(b) != nil {
		a.sampleOneShots(b)
	}
	a.sampleLoops(b)
}

func (a *Animate) sampleTransitions() {
	s := a.stage
	if len(s.Transitions) == 0 {
		return
	}
	s.Invalidate()
	s.Transitions = slices.DeleteFunc(s.Transitions, func(t stage.Transition) bool { return t.Over })
	for i := range s.Transitions {
		t := &s.Transitions[i]
		p := progressOf(t.Timing, since(&t.Start, a.w.Now()), s.Force || t.Duration <= 0)
		t.Elapsed, t.Over = p.elapsed, p.over
	}
}

func (a *Animate) samplePolygons(polygons []polygon.Polygon) {
	for i := range polygons {
		faded := &polygons[i]
		if !faded.Fading() {
			continue
		}
		a.stage.Invalidate()
		p := progressOf(faded.Fade.Timing, since(&faded.Start, a.w.Now()), a.stage.Force)
		faded.Fade.Value = p.color(faded.Shape.Color.ARGB, faded.Fade.To)
		if p.over {
			faded.Shape.Color.ARGB = faded.Fade.To
			faded.Fade = components.Fade{}
		}
	}
}

func (a *Animate) sampleCamera() {
	c := a.w.Camera()
	if !c.Moving() {
		return
	}
	age := since(&c.Anim.Start, a.w.Now())
	slide := func(t *components.Timing, stored, value *components.Vector, to components.Vector) {
		if *t == (components.Timing{}) {
			return
		}
		p := progressOf(*t, age, a.stage.Force)
		if *value = p.vector(*stored, to); p.over {
			*stored, *t = to, components.Timing{}
		}
	}
	slide(&c.ScaleTo.Timing, &c.Pose.Scale, &c.ScaleTo.Value, c.ScaleTo.To)
	slide(&c.TranslateTo.Timing, &c.Pose.Translation, &c.TranslateTo.Value, c.TranslateTo.To)
	if turn := &c.RotateTo; turn.Timing != (components.Timing{}) {
		p := progressOf(turn.Timing, age, a.stage.Force)
		if turn.Value = p.rotation(c.Pose.Rotation, turn.To); p.over {
			c.Pose.Rotation, turn.Timing = turn.To, components.Timing{}
		}
	}
	if !c.Moving() {
		c.Anim = components.Anim{}
	}
	a.w.SetCamera(c)
}

// since returns the time since a start, which it sets if this is its first frame.
func since(start *components.Start, now components.Millis) components.Millis {
	if !start.Set {
		*start = components.Start{At: now, Set: true}
	}
	return now - start.At
}
