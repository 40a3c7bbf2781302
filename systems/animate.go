package systems

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/place"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// Animate sets the Value of each running channel for the world's time. It starts
// the clocks of visible objects, and ends the one-shot channels whose time is up:
// they store their targets and are removed. It also paints the frames of Movie components.
type Animate struct {
	world *ecs.World
	core  *world.Core
	loops place.Loops

	players movie.Players

	finish bool                   // every one-shot channel's time is up
	visit  func(int, world.Batch) // sampleBatch, bound once

	// ended is kept for later, since ending a channel moves its object. Each batch
	// has a list, so that the order does not depend on the workers.
	ended    [][]world.EndedChannel
	followed []components.Handle // scratch
}

func (a *Animate) attach(w *ecs.World) {
	if a.world != w {
		*a = Animate{world: w, core: world.Behind(w)}
		a.visit = a.sampleBatch
	}
	a.loops = place.LoopsFor(a.core.Host.Raster.Kernel)
}

// Update implements [ecs.System]. Channels rest in a tick that a script keeps from composing.
func (a *Animate) Update(w *ecs.World) error {
	a.attach(w)
	core := a.core
	core.BetweenSystems()
	core.ClearEnded()
	if core.Stage.MayCompose(&core.Request) {
		defer composeAfterEdits(core, core.Edits())
		a.sampleAll()
	}
	return a.showMovies()
}

func (a *Animate) sampleAll() {
	batches := len(a.core.Batches())
	a.begin(batches + 1)
	a.sampleTransitions()
	a.sampleCamera()
	a.core.Parallel(a.visit)
	a.sampleFollowed(batches)
	a.storeEnded()
	a.core.Stage.Pending.Finish = false
}

// sampleEarly gives the channels the samples that this tick's frame will have. It ends none, since
// the systems that have run already would never hear of that.
func (a *Animate) sampleEarly() {
	batches := len(a.core.Batches())
	a.begin(batches + 1)
	a.sampleCamera()
	a.core.Parallel(a.visit)
	a.sampleFollowed(batches)
	for i, ended := range a.ended {
		for _, e := range ended {
			if e.Channel == world.CellsChannel {
				sampleLastCell(a.world.Cells.Edit(e.Object))
			}
		}
		a.ended[i] = ended[:0]
	}
}

// sampleRange is sampleAll for the camera and one range of handles.
func (a *Animate) sampleRange(r components.Range) {
	a.begin(1)
	a.sampleCamera()
	for h := range a.world.Handles(r) {
		b, _ := a.core.BatchOf(h)
		a.sampleBatch(0, b)
	}
	a.storeEnded()
}

func (a *Animate) begin(lists int) {
	a.finish = a.core.Stage.Pending.Finish
	a.ended = slices.Grow(a.ended[:0], lists)[:lists]
}

// sampleBatch is the loop of Animate.
func (a *Animate) sampleBatch(index int, b world.Batch) {
	if b.HasPolygons() {
		a.samplePolygons(ecs.Batch(b))
	}
	if b.Visible() {
		a.sampleChannels(index, b)
	}
}

func (a *Animate) sampleChannels(list int, b world.Batch) {
	if b.HasOneShot() {
		a.ended[list] = a.sampleOneShots(ecs.Batch(b), a.ended[list])
	}
	if b.HasLoop() {
		a.sampleLoops(ecs.Batch(b))
	}
}

// sampleFollowed is for the objects that show nothing, but that a child or the camera goes by.
func (a *Animate) sampleFollowed(list int) {
	a.followed = a.followed[:0]
	for _, b := range a.core.Batches() {
		if !b.Visible() && (b.HasOneShot() || b.HasLoop()) {
			a.followed = append(a.followed, b.Handles()...)
		}
	}
	slices.Sort(a.followed)
	for _, h := range a.followed {
		if b, _ := a.core.BatchOf(h); a.core.IsFollowed(h) {
			a.sampleChannels(list, b)
		}
	}
}

func (a *Animate) sampleTransitions() {
	s := a.core.Stage
	if len(s.Transitions) == 0 {
		return
	}
	s.Note(stage.ChangedEverywhere)
	a.core.EndTransitions()
	for i := range s.Transitions {
		t := &s.Transitions[i]
		p := a.clockOf(&t.Start, a.finish || t.Duration <= 0).progress(t.Timing)
		t.Elapsed, t.Over = p.elapsed, p.over
	}
}

func (a *Animate) samplePolygons(b ecs.Batch) {
	column := ecs.ColumnOf[world.Polygon](a.world)
	if !slices.ContainsFunc(column.Read(b), func(p world.Polygon) bool { return p.Fading() }) {
		return
	}
	polygons := column.Write(b)
	for i := range polygons {
		p := &polygons[i]
		if stored := &p.Shape.Color.ARGB; p.Fading() && a.clockOf(&p.Start, a.finish).fade(&p.Fade, *stored) {
			*stored, p.Fade = p.Fade.To, components.Fade{}
		}
	}
}

func (a *Animate) sampleCamera() {
	c := a.world.Camera()
	if !c.Moving() {
		return
	}
	var off components.Timing
	clock := a.clockOf(&c.Anim.Start, a.finish)
	clock.easing = *ecs.Resource[components.Easing](a.world)
	if c.ScaleTo.Timing != off && clock.scale(&c.ScaleTo, &c.Pose) {
		c.Pose.Scale, c.ScaleTo.Timing = world.Meant(c.ScaleTo.To), off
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

func (a *Animate) clockOf(start *components.Start, finish bool) clock {
	return clock{age: since(start, a.world.Now()), finish: finish}
}
