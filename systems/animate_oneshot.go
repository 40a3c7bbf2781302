package systems

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world/stage"
)

// progress is how far a channel has come: elapsed out of duration.
type progress struct {
	elapsed, duration int64
	over              bool
}

func progressOf(t components.Timing, age components.Millis, forced bool) progress {
	elapsed, duration := int64(age)-int64(t.Delay), int64(max(t.Duration, 1))
	if forced || elapsed >= int64(max(t.Duration, 0)) {
		return progress{duration, duration, true}
	}
	return progress{max(elapsed, 0), duration, false}
}

func (p progress) color(from, to components.ARGB) (mixed components.ARGB) {
	for shift := 0; shift < 32; shift += 8 {
		sum := int64(from>>shift&0xff)*(p.duration-p.elapsed) + int64(to>>shift&0xff)*p.elapsed
		mixed |= components.ARGB(sum/p.duration) << shift
	}
	return mixed
}

func (p progress) number(from, to float32) float32 {
	if p.over || from == to {
		return to
	}
	return float32(float64(from) + (float64(to)-float64(from))*float64(p.elapsed)/float64(p.duration))
}

func (p progress) vector(from, to components.Vector) components.Vector {
	return components.Vector{X: p.number(from.X, to.X), Y: p.number(from.Y, to.Y), Z: p.number(from.Z, to.Z)}
}

func (p progress) rotation(from, to components.Rotation) components.Rotation {
	return components.Rotation{Axis: p.vector(from.Axis, to.Axis), Degrees: p.number(from.Degrees, to.Degrees)}
}

func (p progress) cell(c *components.Cells) int32 {
	if p.elapsed == 0 && !c.ShowFirst {
		return noCell
	}
	return int32(p.elapsed * int64(max(c.Sheet.Count, 1)) / p.duration)
}

// noCell is the Value of a sheet that shows nothing.
const noCell = -1

// ending is a one-shot channel whose time is up.
type ending struct {
	object components.Handle
	store  func(*ecs.World, components.Handle)
}

func (a *Animate) sampleOneShots(b ecs.Batch) {
	w, now := a.w, a.w.Now()
	clocks, colors, poses := w.Anim.Write(b), w.Color.Read(b), w.Pose.Read(b)
	fades, cells := w.Fade.Write(b), w.Cells.Write(b)
	scales, turns, shifts := w.ScaleTo.Write(b), w.RotateTo.Write(b), w.TranslateTo.Write(b)
	forced := a.stage.Force && w.Detached.Read(b) == nil

	for i, h := range b.Handles() {
		age := since(&clocks[i].Start, now)
		advance := func(t components.Timing, store func(*ecs.World, components.Handle)) progress {
			p := progressOf(t, age, forced)
			if p.over {
				a.end(ending{h, store})
			}
			return p
		}
		pose := &neutralPose
		if poses != nil {
			pose = &poses[i]
		}
		if fades != nil {
			fades[i].Value = advance(fades[i].Timing, storeFade).color(storedColor(colors, i), fades[i].To)
		}
		if scales != nil {
			scales[i].Value = advance(scales[i].Timing, storeScale).vector(pose.Scale, scales[i].To)
		}
		if turns != nil {
			turns[i].Value = advance(turns[i].Timing, storeRotation).rotation(pose.Rotation, turns[i].To)
		}
		if shifts != nil {
			shifts[i].Value = advance(shifts[i].Timing, storeTranslation).vector(pose.Translation, shifts[i].To)
		}
		if cells != nil {
			cells[i].Value = advance(cells[i].Timing, storeCell).cell(&cells[i])
		}
	}
}

var neutralPose = components.NeutralPose()

func storedColor(colors []components.Color, i int) components.ARGB {
	if colors == nil {
		return components.White
	}
	return colors[i].ARGB
}

func (a *Animate) end(e ending) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.ended = append(a.ended, e)
}

func (a *Animate) storeEnded() {
	for _, e := range a.ended {
		e.store(a.w, e.object)
	}
	a.ended = a.ended[:0]
}

// take removes a channel from an object and returns it.
func take[T any](channel ecs.Column[T], h components.Handle) T {
	value, _ := channel.Get(h)
	channel.Remove(h)
	return value
}

func storeFade(w *ecs.World, h components.Handle) {
	w.Color.Set(h, components.Color{ARGB: take(w.Fade, h).To, Mode: stage.StoredColor(w, h).Mode})
}

func storeScale(w *ecs.World, h components.Handle) {
	pose := stage.StoredPose(w, h)
	pose.Scale = take(w.ScaleTo, h).To
	w.Pose.Set(h, pose)
}

func storeRotation(w *ecs.World, h components.Handle) {
	pose := stage.StoredPose(w, h)
	pose.Rotation = take(w.RotateTo, h).To
	w.Pose.Set(h, pose)
}

func storeTranslation(w *ecs.World, h components.Handle) {
	pose := stage.StoredPose(w, h)
	pose.Translation = take(w.TranslateTo, h).To
	w.Pose.Set(h, pose)
}

func storeCell(w *ecs.World, h components.Handle) {
	cells := take(w.Cells, h)
	shown, _ := w.Surface.Get(h)
	if cells.KeepLast {
		s := stage.Of(w)
		last := sourceOf(shown.Source, s.Surfaces.Size(shown.Slot), &s.Rules).cell(cells.Sheet, max(cells.Sheet.Count, 1)-1)
		shown.Source.X, shown.Source.Y = stage.Saturate(last.x), stage.Saturate(last.y)
	} else {
		shown.Blank = true
	}
	w.Surface.Set(h, shown)
}
