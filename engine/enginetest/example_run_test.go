package enginetest_test

import (
	"fmt"
	"log"
	"testing"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/enginetest"
)

// The game in examples/arcade is tested in this way.
func ExampleGoldenRun() {
	testPlayed := func(t *testing.T) {
		e, err := engine.Open("testdata/story.maid", engine.Config{})
		if err != nil {
			t.Fatal(err)
		}
		enginetest.GoldenRun(t, "testdata/played.txt", e)
	}
	_ = testPlayed // in your own package, this is func TestPlayed
}

func ExampleBenchmark() {
	fall := ecs.SystemFunc(func(w *ecs.World) error {
		ecs.Each(w, func(_ components.Handle, at *components.Transform) { at.Y++ })
		return nil
	})
	benchmarkFall := func(b *testing.B) { // in your own package, this is func BenchmarkFall
		w, err := ecs.NewWorld(ecs.Config{})
		if err != nil {
			log.Fatal(err)
		}
		for range 1000 {
			w.Spawn(0)
		}
		enginetest.Benchmark(b, w, fall)
	}
	result := testing.Benchmark(benchmarkFall)
	fmt.Println(result.AllocsPerOp(), result.Extra["ns/object"] > 0)
	// Output: 0 true
}
