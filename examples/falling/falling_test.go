// Package falling is the README's system, with its test.
package falling

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

type Speed struct{ Y float32 }

func fall(w *ecs.World) error {
	ecs.Each2(w, func(_ components.Handle, speed *Speed, at *components.Transform) {
		at.Y += speed.Y
	})
	return nil
}

func TestABoxFalls(t *testing.T) {
	e, err := engine.New(engine.Config{})
	require.NoError(t, err)
	e.AddSystem("fall", ecs.SystemFunc(fall))
	e.World().Spawn(0, Speed{Y: 20},
		components.Surface{Source: components.Rect{W: 8, H: 8}}, components.Color{ARGB: 0xffff8000})

	require.NoError(t, e.Step())
	require.Equal(t, color.RGBA{255, 128, 0, 255}, e.Frame().At(0, 20))
}
