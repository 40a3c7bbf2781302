package systems

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

var neutralPose = components.NeutralPose()

// sampleOneShots appends the channels that end to a list.
func (a *Animate) sampleOneShots(b ecs.Batch, ended []world.EndedChannel) []world.EndedChannel {
	w := a.world
	clocks, colors, poses := w.Anim.Write(b), w.Color.Read(b), w.Pose.Read(b)
	fades, cells := w.Fade.Write(b), w.Cells.Write(b)
	scales, turns, shifts := w.ScaleTo.Write(b), w.RotateTo.Write(b), w.TranslateTo.Write(b)
	easings := w.Easing.Read(b)
	finish := a.finish && w.Detached.Read(b) == nil

	for i, h := range b.Handles() {
		clock, pose := a.clockOf(&clocks[i].Start, finish), &neutralPose
		if poses != nil {
			pose = &poses[i]
		}
		clock.easing = easingOf(easings, i)
		end := func(c world.Channel) { ended = append(ended, world.EndedChannel{Object: h, Channel: c}) }
		if fades != nil && clock.fade(&fades[i], storedColor(colors, i)) {
			end(world.FadeChannel)
		}
		if scales != nil && clock.scale(&scales[i], pose) {
			end(world.ScaleChannel)
		}
		if turns != nil && clock.rotate(&turns[i], pose) {
			end(world.RotateChannel)
		}
		if shifts != nil && clock.translate(&shifts[i], pose) {
			end(world.TranslateChannel)
		}
		if cells != nil && clock.play(&cells[i]) {
			end(world.CellsChannel)
		}
	}
	return ended
}

func storedColor(colors []components.Color, i int) components.ARGB {
	if colors == nil {
		return components.White
	}
	return colors[i].ARGB
}

func easingOf(easings []components.Easing, i int) components.Easing {
	if easings == nil {
		return components.Easing{}
	}
	return easings[i]
}

// stores has what each kind of channel does when it ends.
var stores = [...]func(*Animate, components.Handle){
	world.FadeChannel:      (*Animate).storeFade,
	world.ScaleChannel:     (*Animate).storeScale,
	world.RotateChannel:    (*Animate).storeRotation,
	world.TranslateChannel: (*Animate).storeTranslation,
	world.CellsChannel:     (*Animate).storeCell,
}

func (a *Animate) storeEnded() {
	for i, ended := range a.ended {
		for _, e := range ended {
			stores[e.Channel](a, e.Object)
		}
		a.core.AddEnded(ended)
		a.ended[i] = ended[:0]
	}
}

// take removes a channel from an object and returns it.
func take[T any](channel ecs.Column[T], h components.Handle) T {
	value, _ := channel.Get(h)
	channel.Remove(h)
	return value
}

func (a *Animate) storeFade(h components.Handle) {
	color := a.core.StoredColor(h)
	color.ARGB = take(a.world.Fade, h).To
	a.world.Color.Set(h, color)
}

func (a *Animate) storeScale(h components.Handle) {
	pose := a.core.StoredPose(h)
	pose.Scale = world.Meant(take(a.world.ScaleTo, h).To)
	a.world.Pose.Set(h, pose)
}

func (a *Animate) storeRotation(h components.Handle) {
	pose := a.core.StoredPose(h)
	pose.Rotation = take(a.world.RotateTo, h).To
	a.world.Pose.Set(h, pose)
}

func (a *Animate) storeTranslation(h components.Handle) {
	pose := a.core.StoredPose(h)
	pose.Translation = take(a.world.TranslateTo, h).To
	a.world.Pose.Set(h, pose)
}

func (a *Animate) storeCell(h components.Handle) {
	w := a.world
	cells := take(w.Cells, h)
	shown, _ := w.Surface.Get(h)
	if cells.KeepLast {
		first := a.core.Rules.Source(shown.Source, a.core.Surfaces.Size(shown.Slot))
		last := first.Cell(cells.Sheet, max(cells.Sheet.Count, 1)-1)
		shown.Source.X, shown.Source.Y = stage.Saturate(last.X), stage.Saturate(last.Y)
	} else {
		shown.Blank = true
	}
	w.Surface.Set(h, shown)
}

// sampleLastCell makes a channel whose time is up show what storeCell will.
func sampleLastCell(cells *components.Cells) {
	if cells.Value = noCell; cells.KeepLast {
		cells.Value = max(cells.Sheet.Count, 1) - 1
	}
}
