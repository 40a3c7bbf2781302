package enginetest

import (
	"testing"

	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

// Benchmark times one system alone. It runs the system over and over, and moves the world's time on
// between the runs. It also reports allocations, and the time per object that the world had at the
// start.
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
