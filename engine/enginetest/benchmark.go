package enginetest

import (
	"testing"

	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

// Benchmark measures one system alone, ticked over and over on a world whose time
// moves on. It reports allocations, and the time for each object that it began with.
func Benchmark(b *testing.B, w *ecs.World, system ecs.System) {
	b.Helper()
	b.ReportAllocs()
	var schedule ecs.Schedule
	schedule.Add(b.Name(), system)
	core, objects := world.Behind(w), w.Len()
	for b.Loop() {
		core.BeginTick()
		if err := schedule.Tick(w); err != nil {
			b.Fatal(err)
		}
		core.Clock.Tick++
		core.ClearDrawn() // as a frame would, so that recording has its real cost
	}
	core.Changes.Looks.AddAll()
	if objects > 0 {
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(objects), "ns/object")
	}
}
