package engine_test

import (
	"image"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/engine"
	"example.com/maid/systems"
)

func TestALightFadesInAlikeAcrossACutAndOnAnyWorkers(t *testing.T) {
	night := components.Layer(2).Range().First
	newLit := func(workers int) *engine.Engine {
		e := newEngine(engine.Config{Size: image.Pt(400, 140), Workers: workers})
		w := e.World()
		require.NoError(t, w.SetImage(grass.Slot, bevelledTiles(), components.NoColorkey))
		w.Draw(1, stone, 0, 0)
		w.Panel.Set(1, components.Panel{W: 400, H: 140})
		pictureLight(w)
		w.Color.Edit(night).ARGB = 0x00ffffff
		w.Fade.Set(night, components.Fade{Timing: components.Timing{Duration: 100}, To: components.White})
		return e
	}
	whole, cut, seen := newLit(1), newLit(1), map[string]bool{}
	for tick := range 9 {
		fresh := newEngine(engine.Config{Size: image.Pt(400, 140), Workers: 1 + tick%4})
		require.NoError(t, restoreBytes(fresh, bytesOf(t, cut)))
		cut = fresh
		stepTimes(t, whole, 1)
		stepTimes(t, cut, 1)
		require.Equal(t, whole.Hash(), cut.Hash(), "tick %d", tick)
		seen[cut.Hash()] = true
	}
	assert.Len(t, seen, 7)
	plan, _ := systems.PlanOf(cut.World(), night)
	assert.Equal(t, systems.Multiply, plan.Blend)
	assert.Equal(t, "multiply", plan.Blend.String())
}

func TestMultiplyingCoversNothingOfATransparentCanvas(t *testing.T) {
	e := newEngine(engine.Config{Size: image.Pt(2, 1), Transparent: true})
	e.World().Spawn(0, components.Surface{Source: components.Rect{W: 1, H: 1}}, components.Color{ARGB: 0xff808080})
	e.World().Spawn(0, components.Surface{}, components.Color{ARGB: 0xffff8000, Mode: components.ModeMultiply})
	stepTimes(t, e, 1)
	assert.Equal(t, []byte{128, 64, 0, 255, 0, 0, 0, 0}, e.Frame().Pix)
}

// The file has two fills of #4080c0 on a canvas of 4 by 1: object 0 in mode 4, and object 1 in ModeAdd.
func TestMode4InASnapshotOfVersion1StaysNormal(t *testing.T) {
	file, err := os.ReadFile("testdata/mode-4-version-1.state")
	require.NoError(t, err)
	e := newEngine(engine.Config{Size: image.Pt(4, 1)})
	require.NoError(t, restoreBytes(e, file))
	stepTimes(t, e, 1)
	assert.Equal(t, []byte{0x40, 0x80, 0xc0, 0xff}, e.Frame().Pix[:4])
	added, _ := e.World().Color.Get(1)
	assert.Equal(t, components.Color{ARGB: 0xff4080c0, Mode: components.ModeAdd}, added)
}
