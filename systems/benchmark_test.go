package systems

import (
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

const manyObjects = 100_000

func largeWorld(b *testing.B, more ...any) *ecs.World {
	w := newWorld(b, ecs.Config{})
	for i := range manyObjects {
		at := components.Transform{X: float32(i * 7 % 797), Y: float32(i * 13 % 599)}
		w.Spawn(0, append([]any{components.Surface{Slot: square}, components.Color{ARGB: 0x80ffffff}, at}, more...)...)
	}
	return w
}

// measure times a system alone. Before each tick, prepare gives it work, and afterwards progress must have changed.
func measure[T comparable](b *testing.B, w *ecs.World, system ecs.System, prepare func(tick int), progress func() T) {
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick++ {
		b.StopTimer()
		w.SetNow(components.Millis(16 * tick))
		if prepare != nil {
			prepare(tick)
		}
		before := progress()
		b.StartTimer()
		if err := system.Update(w); err != nil || progress() == before {
			b.Fatalf("tick %d did no work: %v", tick, err)
		}
	}
}

func BenchmarkOpcodes(b *testing.B) {
	const script = `int $h $more
		frame:
		mov $h 0
		next:
		position $h $h 5 0
		add $h $h 1
		lt $more $h 100000
		jcc $more next -1
		sleep 1
		jmp frame`
	w, opcodes := largeWorld(b), new(Opcodes)
	require.NoError(b, opcodes.Load(w, fstest.MapFS{"s.maid": {Data: []byte(script)}}, "s.maid"))
	measure(b, w, opcodes, nil, world.Behind(w).Edits)
}

// One object in a hundred has a text that changes.
func BenchmarkText(b *testing.B) {
	w := largeWorld(b)
	measure(b, w, new(Text), func(tick int) {
		for h := range components.Handle(manyObjects / 100) {
			w.Text.Set(h, components.Text{String: strconv.Itoa(tick + int(h))})
		}
	}, world.Behind(w).Surfaces.Version)
}

func BenchmarkAnimate(b *testing.B) {
	w := largeWorld(b, components.Fade{Timing: components.Timing{Duration: 1 << 30}},
		components.LoopTranslate{Loop: components.Loop{Period: 1000}, To: components.Vector{X: 100}})
	measure(b, w, new(Animate), func(int) { world.Behind(w).ClearDrawn() }, world.Behind(w).Edits)
}

// shake moves every object to and fro.
func shake(w *ecs.World, tick int) {
	ecs.Each(w, func(_ components.Handle, at *components.Transform) { at.X += float32(1 - tick%2*2) })
}

func BenchmarkResolve(b *testing.B) {
	w, resolve := largeWorld(b), new(Resolve)
	measure(b, w, resolve, func(tick int) { shake(w, tick) }, func() world.Bookmark { return resolve.list.bookmark })
}

func BenchmarkRaster(b *testing.B) {
	w, resolve := largeWorld(b), new(Resolve)
	measure(b, w, new(Raster), func(tick int) {
		shake(w, tick)
		require.NoError(b, resolve.Update(w))
	}, func() uint64 { return world.Behind(w).Canvas().Writes })
}

// One object in a hundred plays a sound.
func BenchmarkMix(b *testing.B) {
	w := withSounds(largeWorld(b))
	for h := range components.Handle(manyObjects / 100) {
		w.Sound.Set(h, components.Sound{File: "flat.wav", Loop: true, VolumeDB: -60})
	}
	measure(b, w, new(Mix), nil, func() components.Sound { return *w.Sound.Edit(0) })
}
