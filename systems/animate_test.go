package systems

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func animated(t *testing.T) (*ecs.World, *Animate) {
	w := newWorld(t, ecs.Config{})
	w.Draw(1, components.Surface{Slot: sheet, Source: components.Rect{W: 200, H: 200}}, 0, 0)
	return w, new(Animate)
}

func TestAFadeRampsEndsOnItsTargetAndLeaves(t *testing.T) {
	w, animate := animated(t)
	w.Color.Set(1, components.Color{})
	w.Fade.Set(1, components.Fade{Timing: components.Timing{Delay: 1, Duration: 2}, To: components.White})
	for now, want := range []uint8{0, 0, 127, 255} {
		tick(t, w, 500+components.Millis(now), animate)
		assert.Equal(t, want, plan(w, 1).Alpha)
	}
	_, fades := w.Fade.Get(1)
	_, hasClock := w.Anim.Get(1)
	stored, _ := w.Color.Get(1)
	assert.False(t, fades || hasClock)
	assert.Equal(t, components.White, stored.ARGB)
}

func TestArmingAChannelRestartsTheOthers(t *testing.T) {
	w, animate := animated(t)
	w.TranslateTo.Set(1,
		components.TranslateTo{Timing: components.Timing{Duration: 100}, To: components.Vector{X: 100}})
	tick(t, w, 0, animate)
	tick(t, w, 60, animate)
	assert.InDelta(t, 60, plan(w, 1).Place.X, 0)
	w.Fade.Set(1, components.Fade{Timing: components.Timing{Duration: 10}})
	tick(t, w, 70, animate)
	tick(t, w, 90, animate)
	assert.InDelta(t, 20, plan(w, 1).Place.X, 0)
}

func TestALoopTurnsInWholeDegrees(t *testing.T) {
	for period, want := range map[int32]int32{9000: 22, 13000: 15} {
		w, animate := animated(t)
		w.LoopRotate.Set(1, components.LoopRotate{Loop: components.Loop{Period: period}})
		tick(t, w, 0, animate)
		tick(t, w, 563, animate)
		turn, _ := w.LoopRotate.Get(1)
		assert.Equal(t, want, turn.Value)
	}
}

func TestALoopPlaysASheetAcrossTheClocksWrap(t *testing.T) {
	w, animate := animated(t)
	w.LoopCells.Set(1,
		components.LoopCells{Loop: components.Loop{Period: 100}, Sheet: components.Sheet{Count: 8, Columns: 4}})
	tick(t, w, 1<<32-50, animate)
	tick(t, w, 500, animate)
	assert.Equal(t, components.Rect{X: 200, Y: 200, W: 200, H: 200}, plan(w, 1).Source)
}

func TestEachMemberOfACrowdKeepsItsOwnClock(t *testing.T) {
	w, animate := animated(t)
	periods := []int32{100, 100, 200, 0, 100}
	for h, period := range periods {
		w.Draw(components.Handle(h), components.Surface{}, 0, 0)
		w.LoopTranslate.Set(components.Handle(h),
			components.LoopTranslate{Loop: components.Loop{Period: period}, To: components.Vector{X: 8, Z: -8}})
	}
	tick(t, w, 0, animate)
	tick(t, w, 25, animate)
	for h, want := range []float32{4, 4, 2, 0, 4} {
		loop, _ := w.LoopTranslate.Get(components.Handle(h))
		assert.Equal(t, components.Vector{X: want, Z: -want}, loop.Value)
	}
}
