package animate

import (
	"example.com/maid/components"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// ending is a one-shot channel whose time is up.
type ending struct {
	object components.Handle
	store  func(*Animator, components.Handle)
}

var neutralPose = components.NeutralPose()

// sampleOneShots appends the channels that end to a list.
func (a *Animator) sampleOneShots(b world.Batch, ended []ending) []ending {
	w := a.world
	clocks, colors, poses := w.Anim.Write(b), w.Color.Read(b), w.Pose.Read(b)
	fades, cells := w.Fade.Write(b), w.Cells.Write(b)
	scales, turns, shifts := w.ScaleTo.Write(b), w.RotateTo.Write(b), w.TranslateTo.Write(b)
	finish := a.finish && w.Detached.Read(b) == nil

	for i, h := range b.Handles() {
		clock, pose := a.clockOf(&clocks[i].Start, finish), &neutralPose
		if poses != nil {
			pose = &poses[i]
		}
		if fades != nil && clock.fade(&fades[i], storedColor(colors, i)) {
			ended = append(ended, ending{h, (*Animator).storeFade})
		}
		if scales != nil && clock.scale(&scales[i], pose) {
			ended = append(ended, ending{h, (*Animator).storeScale})
		}
		if turns != nil && clock.rotate(&turns[i], pose) {
			ended = append(ended, ending{h, (*Animator).storeRotation})
		}
		if shifts != nil && clock.translate(&shifts[i], pose) {
			ended = append(ended, ending{h, (*Animator).storeTranslation})
		}
		if cells != nil && clock.play(&cells[i]) {
			ended = append(ended, ending{h, (*Animator).storeCell})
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

func (a *Animator) storeEnded() {
	for i, ended := range a.ended {
		for _, e := range ended {
			e.store(a, e.object)
		}
		a.ended[i] = ended[:0]
	}
}

// take removes a channel from an object and returns it.
func take[T any](channel world.Column[T], h components.Handle) T {
	value, _ := channel.Get(h)
	channel.Remove(h)
	return value
}

func (a *Animator) storeFade(h components.Handle) {
	color := a.world.StoredColor(h)
	color.ARGB = take(a.world.Fade, h).To
	a.world.Color.Set(h, color)
}

func (a *Animator) storeScale(h components.Handle) {
	pose := a.world.StoredPose(h)
	pose.Scale = take(a.world.ScaleTo, h).To
	a.world.Pose.Set(h, pose)
}

func (a *Animator) storeRotation(h components.Handle) {
	pose := a.world.StoredPose(h)
	pose.Rotation = take(a.world.RotateTo, h).To
	a.world.Pose.Set(h, pose)
}

func (a *Animator) storeTranslation(h components.Handle) {
	pose := a.world.StoredPose(h)
	pose.Translation = take(a.world.TranslateTo, h).To
	a.world.Pose.Set(h, pose)
}

func (a *Animator) storeCell(h components.Handle) {
	w := a.world
	cells := take(w.Cells, h)
	shown, _ := w.Surface.Get(h)
	if cells.KeepLast {
		first := a.rules.Source(shown.Source, w.Surfaces.Size(shown.Slot))
		last := first.Cell(cells.Sheet, max(cells.Sheet.Count, 1)-1)
		shown.Source.X, shown.Source.Y = stage.Saturate(last.X), stage.Saturate(last.Y)
	} else {
		shown.Blank = true
	}
	w.Surface.Set(h, shown)
}
