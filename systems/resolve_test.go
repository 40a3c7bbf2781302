package systems

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

func TestCommandsAreInHandleOrder(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	for x, h := range []components.Handle{math.MaxInt32, 3, math.MinInt32, -1} {
		w.Draw(h, components.Surface{Slot: square}, float32(x), 0)
	}
	w.Color.Set(-1, components.Color{ARGB: 0x80102030})
	tick(t, w, 0, new(Resolve))
	list := world.Behind(w).Job.Passes[0].Draw.List
	assert.Equal(t, []raster.Box{
		{X0: 2, X1: 6, Y1: 4}, {X0: 3, X1: 7, Y1: 4}, {X0: 1, X1: 5, Y1: 4}, {X1: 4, Y1: 4},
	}, list.Boxes)
	assert.Equal(t, raster.Ink{Color: 0x80102030, Source: raster.Source(square)}, list.Paints[1].Ink)
}

func TestTheRuleSetsResolveDifferently(t *testing.T) {
	for rules, want := range map[components.Rules]string{
		components.SceneRules: "fill true {0 0 800 600}, bare {0 0 0 0}, whole {0 0 4 4}, x 1",
		components.AGERules:   "fill false {0 0 0 0}, bare {0 0 0 0}, whole {0 0 0 0}, x 0.5",
	} {
		w := newWorld(t, ecs.Config{Rules: rules})
		w.Draw(1, components.Surface{Slot: empty}, 0, 0)
		w.Color.Set(1, components.Color{ARGB: components.White})
		w.Draw(2, components.Surface{Slot: empty}, 0, 0)
		w.Draw(3, components.Surface{Slot: square}, 0.5, 0)
		assert.Equal(t, want,
			fmt.Sprintf("fill %v %v, bare %v, whole %v, x %v", plan(w, 1).Fill, plan(w, 1).Source,
				plan(w, 2).Source, plan(w, 3).Source, plan(w, 3).Place.X))
	}
}

func TestWorkedPlacements(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	w.Draw(1, components.Surface{Slot: sheet}, 0, 600)
	w.Pose.Set(1,
		components.Pose{Anchor: components.Vector{X: 400, Y: 1000}, Scale: components.Vector{X: 5, Y: 5, Z: 1}})
	assert.Equal(t, Placement{X: -1600, Y: -1000, UX: 5, VY: 5}, plan(w, 1).Place)

	w.Draw(2, components.Surface{Slot: sheet, Source: components.Rect{X: -10, W: 50, H: 20}}, 100, 0)
	assert.Equal(t, components.Rect{W: 40, H: 20}, plan(w, 2).Source)
	assert.Equal(t, Placement{X: 110, UX: 1, VY: 1}, plan(w, 2).Place)
}
