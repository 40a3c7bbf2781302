// Package animate samples channels at the tick's time: those of objects, the
// camera, polygons and transitions alike.
package animate

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// Animator sets the Value of each running channel. It starts the clocks of what
// is visible, and ends the one-shot channels whose time is up: they store their
// targets and are removed.
type Animator struct {
	Loops crowd.Loops

	world *world.World
	stage *stage.Stage
	rules stage.Rules

	finish bool                   // every one-shot channel's time is up
	visit  func(int, world.Batch) // sampleBatch, bound once
	// ended is kept for later, since ending a channel moves its object. Each batch
	// has a list, so that the order does not depend on the workers.
	ended [][]world.EndedChannel
}

// New returns the animator of a world.
func New(w *world.World, s *stage.Stage, loops crowd.Loops) *Animator {
	a := &Animator{Loops: loops, world: w, stage: s, rules: stage.RulesOf(w.Config.Rules)}
	a.visit = a.sampleBatch
	return a
}

// All samples every channel. With finish, it ends the one-shot channels early.
func (a *Animator) All(finish bool) {
	batches := len(a.world.Batches())
	a.begin(finish, batches+1)
	a.sampleTransitions()
	a.samplePolygons(world.AllHandles)
	a.sampleCamera()
	a.world.Parallel(a.visit)
	for _, h := range a.world.Guides() {
		b, _ := a.world.BatchOf(h)
		a.sampleChannels(batches, b)
	}
	a.storeEnded()
}

// Range is All for the camera and one range of handles.
func (a *Animator) Range(r components.Range, finish bool) {
	a.begin(finish, 1)
	a.samplePolygons(world.SpanOf(r))
	a.sampleCamera()
	for h := range a.world.Handles(r) {
		b, _ := a.world.BatchOf(h)
		a.sampleBatch(0, b)
	}
	a.storeEnded()
}

func (a *Animator) begin(finish bool, batches int) {
	a.finish = finish
	a.ended = slices.Grow(a.ended[:0], batches)[:batches]
}

func (a *Animator) sampleBatch(index int, b world.Batch) {
	if a.world.Surface.Read(b) != nil {
		a.sampleChannels(index, b)
	}
}

func (a *Animator) sampleChannels(index int, b world.Batch) {
	if b.HasOneShot() {
		a.ended[index] = a.sampleOneShots(b, a.ended[index])
	}
	if b.HasLoop() {
		a.sampleLoops(b)
	}
}

func (a *Animator) sampleTransitions() {
	s := a.stage
	if len(s.Transitions) == 0 {
		return
	}
	s.Note(stage.ChangedEverywhere)
	s.Transitions = slices.DeleteFunc(s.Transitions, func(t stage.Transition) bool { return t.Over })
	for i := range s.Transitions {
		t := &s.Transitions[i]
		p := a.clockOf(&t.Start, a.finish || t.Duration <= 0).progress(t.Timing)
		t.Elapsed, t.Over = p.elapsed, p.over
	}
}

func (a *Animator) samplePolygons(handles world.Span) {
	for polygon := range a.world.Polygons.In(handles) {
		if !polygon.Fading() {
			continue
		}
		a.stage.Note(stage.ChangedEverywhere)
		fade, stored := &polygon.Fade, &polygon.Shape.Color.ARGB
		if a.clockOf(&polygon.Start, a.finish).fade(fade, *stored) {
			*stored, *fade = fade.To, components.Fade{}
		}
	}
}

func (a *Animator) sampleCamera() {
	c := a.world.Camera()
	if !c.Moving() {
		return
	}
	var off components.Timing
	clock := a.clockOf(&c.Anim.Start, a.finish)
	clock.easing = *a.world.CameraEasing
	if c.ScaleTo.Timing != off && clock.scale(&c.ScaleTo, &c.Pose) {
		c.Pose.Scale, c.ScaleTo.Timing = c.ScaleTo.To, off
	}
	if c.RotateTo.Timing != off && clock.rotate(&c.RotateTo, &c.Pose) {
		c.Pose.Rotation, c.RotateTo.Timing = c.RotateTo.To, off
	}
	if c.TranslateTo.Timing != off && clock.translate(&c.TranslateTo, &c.Pose) {
		c.Pose.Translation, c.TranslateTo.Timing = c.TranslateTo.To, off
	}
	if !c.Moving() {
		c.Anim = components.Anim{}
	}
	a.world.SetCamera(c)
}

func (a *Animator) clockOf(start *components.Start, finish bool) clock {
	return clock{age: since(start, a.world.Now()), finish: finish}
}
