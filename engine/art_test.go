package engine_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/internal/testkit/naive"
)

func noise(seed uint64) *image.NRGBA {
	return naive.Noise(rand.New(rand.NewPCG(seed, 0)), image.Pt(256, 256), 255).NRGBA()
}

func TestASlotLeavesOutTheArtOfTheSetUp(t *testing.T) {
	saves := t.TempDir()
	start := func(art image.Image) *engine.Engine {
		e := newEngine(engine.Config{Size: image.Pt(8, 8), Saves: saves})
		require.NoError(t, e.World().SetImage(1, art, components.NoColorkey))
		return e
	}
	sizeOf := func(name string) int64 {
		info, err := os.Stat(filepath.Join(saves, name))
		require.NoError(t, err)
		return info.Size()
	}
	e := start(noise(1))
	e.World().Spawn(0, components.Surface{Slot: 1})
	stepTimes(t, e, 1)
	require.NoError(t, e.Save(1))
	first := e.Hash()
	require.NoError(t, e.World().SetImage(1, noise(2), components.NoColorkey))
	stepTimes(t, e, 1)
	require.NoError(t, e.Save(2))
	second := e.Hash()
	assert.Greater(t, sizeOf("story2.slot")-sizeOf("story1.slot"), int64(128<<10), "only what is set later belongs to that game")

	for _, e := range []*engine.Engine{e, start(noise(1))} {
		for _, slot := range []int{1, 2, 1} {
			require.NoError(t, e.Load(slot))
			assert.Equal(t, []string{first, second}[slot-1], e.Hash())
		}
	}
	redrawn := start(noise(2))
	require.NoError(t, redrawn.Load(1))
	assert.Equal(t, second, redrawn.Hash())
	assert.ErrorContains(t, start(nil).Load(1), "the picture that the program set in slot 1 before the first tick")
}

func TestAPictureFromAFileIsStoredByName(t *testing.T) {
	start := func(art image.Image) *engine.Engine {
		files := fstest.MapFS{"junk.png": {Data: []byte("junk")}}
		if art != nil {
			var file bytes.Buffer
			require.NoError(t, engine.WritePNG(&file, art))
			files["art/Hero.png"] = &fstest.MapFile{Data: file.Bytes()}
		}
		return newEngine(engine.Config{Size: image.Pt(8, 8), Files: files})
	}
	e := start(noise(1))
	stepTimes(t, e, 1)
	require.NoError(t, e.World().LoadImage(1, "art/hero.png", components.NoColorkey))
	e.World().Spawn(0, components.Surface{Slot: 1})
	stepTimes(t, e, 1)
	file := bytesOf(t, e)
	assert.Less(t, len(file), 8<<10)

	again := start(noise(1))
	require.NoError(t, restoreBytes(again, file))
	assert.Equal(t, e.Hash(), again.Hash())
	redrawn := start(&image.Gray{Pix: []byte{99}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
	require.NoError(t, restoreBytes(redrawn, file))
	assert.Equal(t, color.RGBA{99, 99, 99, 255}, redrawn.Frame().At(0, 0))
	assert.ErrorContains(t, restoreBytes(start(nil), file), "art/hero.png")
	assert.ErrorContains(t, e.World().LoadImage(1, "junk.png", 0), "junk.png: ")
	assert.ErrorContains(t, e.World().LoadImage(-1, "art/hero.png", 0), "slots go from")
}

func TestALoadNeedsNoTypeToBeNamed(t *testing.T) {
	whole := wanderers(t, components.SceneRules, 1)
	file := bytesOf(t, whole)
	for tick := range 12 {
		fresh := newEngine(engine.Config{Size: image.Pt(80, 80), Workers: 1 + tick%3})
		fresh.AddSystem("wander", always(wander))
		require.NoError(t, restoreBytes(fresh, file))
		require.Equal(t, file, bytesOf(t, fresh), "what is not used yet is saved again")
		stepTimes(t, whole, 1)
		stepTimes(t, fresh, 1)
		file = bytesOf(t, fresh)
		require.Equal(t, bytesOf(t, whole), file, "tick %d", tick)
	}
}

func TestATypeMayBeFirstUsedWithinAnyLoop(t *testing.T) {
	type wallet struct{ Coins []uint32 }
	e := newEngine(engine.Config{Size: image.Pt(8, 8)})
	shared := []uint32{1, 2}
	for n := range uint32(3000) {
		e.World().Spawn(0, counter{n}, purse{Coins: shared})
	}
	ecs.Resource[wallet](e.World()).Coins = shared
	file := bytesOf(t, e)
	count := func(_ components.Handle, c *counter) { c.N++ }
	for name, loop := range map[string]func(*ecs.World){
		"each":     func(w *ecs.World) { ecs.Each(w, count) },
		"parallel": func(w *ecs.World) { w.Parallel(func(b ecs.Batch) { ecs.Each(b, count) }) },
		"nested": func(w *ecs.World) {
			ecs.Each(w, func(h components.Handle, _ *components.Transform) { count(h, ecs.ColumnOf[counter](w).Edit(h)) })
		},
	} {
		fresh := newEngine(engine.Config{Size: image.Pt(8, 8), Workers: 4})
		require.NoError(t, restoreBytes(fresh, file))
		w, first := fresh.World(), components.Layer(0).Range().First
		w.Erase(first)
		w.Clone(first+1, 5)
		loop(w)
		for h := range w.Handles(components.Layer(0).Range()) {
			got, _ := ecs.ColumnOf[counter](w).Get(h)
			require.EqualValues(t, h-first+1, got.N, name)
		}
		ecs.Resource[wallet](w).Coins[0] = 7
		assert.Equal(t, []uint32{7, 2}, ecs.ColumnOf[purse](w).Edit(first+9).Coins, name)
		assert.Equal(t, []uint32{1, 2}, ecs.ColumnOf[purse](w).Edit(5).Coins, name)
		for n := range uint32(5000) { // which makes the columns grow
			w.Spawn(0, counter{n}, purse{})
		}
		assert.EqualValues(t, 3000, ecs.ColumnOf[counter](w).Edit(first+2999).N, name)
	}
}

func TestALoadedValueThatDoesNotFitItsTypeFailsTheTick(t *testing.T) {
	e := newEngine(engine.Config{Size: image.Pt(8, 8)})
	{
		type hero struct{ Gold int }
		e.World().Spawn(0, hero{5})
	}
	type hero struct{ Name string }
	fresh := newEngine(engine.Config{Size: image.Pt(8, 8)})
	require.NoError(t, restoreBytes(fresh, bytesOf(t, e)))
	fresh.AddSystem("use", always(func(w *ecs.World) { ecs.ColumnOf[hero](w) }))
	assert.ErrorContains(t, fresh.Step(), "engine_test.hero")
}
