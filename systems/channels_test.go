package systems

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func slideBy(x float32) components.TranslateTo {
	return components.TranslateTo{Timing: components.Timing{Duration: 100}, To: components.Vector{X: x}}
}

func TestEasingCurvesChannelsLoopsAndTheCamera(t *testing.T) {
	w, animate := newWorld(t, ecs.Config{}), new(Animate)
	for h := range components.Handle(3) {
		w.Draw(h, components.Surface{Slot: square}, 0, 0)
		w.Easing.Set(h, components.Easing{Translation: components.EaseIn, Color: components.EaseOutBack})
	}
	w.TranslateTo.Set(0, slideBy(100))
	w.Fade.Set(0, components.Fade{Timing: components.Timing{Duration: 100}, To: 0x00ffffff})
	w.LoopTranslate.Set(1, components.LoopTranslate{Loop: components.Loop{Period: 200}, To: components.Vector{X: 40}})
	w.SetCamera(components.Camera{
		Range: components.Range{First: 2, Count: 1}, Pose: components.NeutralPose(), TranslateTo: slideBy(100),
	})
	ecs.Resource[components.Easing](w).Translation = components.EaseOut
	tick(t, w, 0, animate)
	tick(t, w, 50, animate)
	assert.Equal(t, []float64{25, 10, 75}, []float64{plan(w, 0).Place.X, plan(w, 1).Place.X, plan(w, 2).Place.X})
	assert.Zero(t, plan(w, 0).Alpha, "a colour does not overshoot")
}

func TestStartLeavesTheOtherChannelsRunning(t *testing.T) {
	w, animate := newWorld(t, ecs.Config{}), new(Animate)
	w.Draw(1, components.Surface{Slot: square}, 0, 0)
	w.TranslateTo.Start(1, slideBy(100))
	tick(t, w, 0, animate)
	tick(t, w, 40, animate)
	w.Fade.Start(1, components.Fade{Timing: components.Timing{Duration: 255}, To: 0x00ffffff})
	assert.EqualValues(t, 255, plan(w, 1).Alpha, "before its first sample")
	tick(t, w, 60, animate)
	assert.EqualValues(t, 60, plan(w, 1).Place.X)
	assert.EqualValues(t, 235, plan(w, 1).Alpha)

	w.TranslateTo.Start(1, slideBy(0))
	tick(t, w, 110, animate)
	assert.EqualValues(t, 30, plan(w, 1).Place.X, "half way back from where it was")
	assert.EqualValues(t, 185, plan(w, 1).Alpha)

	tick(t, w, 160, animate)
	assert.Equal(t, []components.Handle{1}, slices.Collect(w.TranslateTo.Ended()))
	assert.Empty(t, slices.Collect(w.Fade.Ended()))
	tick(t, w, 170, animate)
	assert.Empty(t, slices.Collect(w.TranslateTo.Ended()))
}
