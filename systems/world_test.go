package systems

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// The slots of a test's world.
const (
	square components.Slot = iota + 1 // 4x4, red
	sheet                             // 800x400
	empty
)

func newWorld(t testing.TB, c ecs.Config) *ecs.World {
	w, err := ecs.NewWorld(c)
	require.NoError(t, err)
	for slot, size := range map[components.Slot]image.Point{square: {4, 4}, sheet: {800, 400}} {
		m := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(m, m.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
		require.NoError(t, w.SetImage(slot, m, components.NoColorkey))
	}
	return w
}

// tick runs some systems at a time.
func tick(t *testing.T, w *ecs.World, now components.Millis, systems ...ecs.System) {
	t.Helper()
	w.SetNow(now)
	for _, s := range systems {
		require.NoError(t, s.Update(w))
	}
}

func plan(w *ecs.World, h components.Handle) Plan {
	p, _ := PlanOf(w, h)
	return p
}

// seeds is how many a property test tries: fewer with -short, since the race detector is slow.
func seeds(n uint64) uint64 {
	if testing.Short() {
		return (n + 5) / 6
	}
	return n
}
