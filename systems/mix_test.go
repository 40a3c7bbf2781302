package systems

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/world"
)

const samplesPerTick = components.SampleRate / 60

// withSounds gives a world the file flat.wav, which holds one level for a tick and a half.
func withSounds(w *ecs.World) *ecs.World {
	samples := slices.Repeat([]int16{10_000}, samplesPerTick*3/2)
	world.Behind(w).Host.Read = fstest.MapFS{"flat.wav": {Data: gametest.WAV(components.SampleRate, samples)}}.ReadFile
	return w
}

func TestMixAddsSoundsByTheirVolumesAndSides(t *testing.T) {
	w, mix := withSounds(newWorld(t, ecs.Config{})), new(Mix)
	w.Spawn(0, components.Sound{File: "flat.wav", Pan: -1, Loop: true})
	w.Spawn(0, components.Sound{File: "flat.wav", VolumeDB: -20, Loop: true})
	w.Spawn(0, components.Sound{File: "flat.wav", Paused: true})
	for range 3 {
		tick(t, w, 0, mix)
		assert.Len(t, Sound(w), samplesPerTick)
		assert.Len(t, slices.Compact(slices.Clone(Sound(w))), 1, "a loop has no gap")
		assert.InDeltaSlice(t, []int16{11_000, 1000}, Sound(w)[0][:], 1)
	}
	for range 3 {
		w.Spawn(0, components.Sound{File: "flat.wav"})
	}
	tick(t, w, 0, mix)
	assert.EqualValues(t, 32767, Sound(w)[0][0])
}

func TestASoundMovesOnAndEndsWhetherItIsHeardOrNot(t *testing.T) {
	for omit, heard := range map[world.Omit]int{0: samplesPerTick, world.OmitSound: 0} {
		w, mix := withSounds(newWorld(t, ecs.Config{})), new(Mix)
		world.Behind(w).Host.Omit = omit
		alone := w.Spawn(0, components.Sound{File: "flat.wav"})
		drawn := w.Spawn(0, components.Sound{File: "flat.wav"}, components.Surface{Slot: square})
		tick(t, w, 0, mix)
		assert.Len(t, Sound(w), heard)
		assert.EqualValues(t, samplesPerTick, samplesIn(w.Sound.Edit(alone).Position))
		tick(t, w, 0, mix)
		assert.Equal(t, []components.Handle{drawn}, slices.Collect(w.All()))
		assert.False(t, w.Sound.Has(drawn))
	}
}

func TestMixNamesTheObjectWhoseFileIsMissing(t *testing.T) {
	w := withSounds(newWorld(t, ecs.Config{}))
	w.Sound.Set(4, components.Sound{File: "none.wav"})
	err := new(Mix).Update(w)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "the sound of object 4")
}
