package engine_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/engine"
)

func TestAShapeCoversItsAreaAtAnySizeAndPose(t *testing.T) {
	centre := components.Transform{X: 200, Y: 200}
	for name, c := range map[string]struct {
		values []any
		area   float64
	}{
		"circle":      {[]any{components.Circle(50), centre}, math.Pi * 50 * 50},
		"enlarged":    {[]any{components.Circle(2), centre, posed(60, 0)}, math.Pi * 120 * 120},
		"shrunk":      {[]any{components.Circle(90_000), centre, posed(0.001, 0)}, math.Pi * 90 * 90},
		"turned":      {[]any{components.Rectangle(100, 40), centre, posed(1, 33)}, 4000},
		"long line":   {[]any{components.Line(-1e6, -1e6, 1e6, 1e6, 4), centre}, 400 * math.Sqrt2 * 4},
		"half a hill": {[]any{components.Circle(1e6), components.Transform{X: 200, Y: 1e6 + 200}}, 400 * 200},
		"empty bar":   {[]any{components.Rectangle(0, 8), centre}, 0},
	} {
		e := newEngine(engine.Config{Size: image.Pt(400, 400)})
		h := e.World().Spawn(0, c.values...)
		stepTimes(t, e, 1)
		covered := 0.0
		for i := 0; i < len(e.Frame().Pix); i += 4 {
			covered += float64(e.Frame().Pix[i]) / 255
		}
		assert.InDelta(t, c.area, covered, c.area/100, name)
		_, picked := e.World().Pick(image.Pt(399, 0))
		assert.False(t, picked, name)
		if found, _ := e.World().Pick(image.Pt(201, 202)); c.area > 0 {
			assert.Equal(t, h, found, name)
		}
	}
}

func TestAShapeThatIsAtFaultFailsTheTick(t *testing.T) {
	e := newEngine(engine.Config{})
	e.World().Shape.Set(7, components.Circle(float32(math.Inf(1))))
	assert.ErrorContains(t, e.Step(), "the shape of object 7: its radius")
}

func TestACloneLosesItsShapeAmongAnyNumberOfChanges(t *testing.T) {
	e := newEngine(engine.Config{})
	w := e.World()
	circle := w.Spawn(0, components.Circle(20))
	stepTimes(t, e, 1)
	for range 5000 {
		w.Spawn(0, components.Circle(1))
	}
	w.Clone(circle, 7)
	w.Shape.Remove(7)
	stepTimes(t, e, 1)
	assert.False(t, w.Surface.Has(7))
}
