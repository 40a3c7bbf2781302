package components_test

import (
	"fmt"
	"os"
	"slices"
	"time"

	"example.com/maid/components"
	"example.com/maid/engine"
)

// This sound lasts half a second, and plays on the right. Its object goes when it ends.
func ExampleSound() {
	e, err := engine.New(engine.Config{Sound: true})
	must(err)
	hum := components.NewSamples(slices.Repeat([][2]int16{{1000, 1000}}, components.SampleRate/2))
	h := e.World().Spawn(0, components.Sound{Samples: hum, Pan: 1}) // or File: "hum.ogg"
	must(e.Step())
	fmt.Println(e.Sound()[0])

	must(e.Run())
	fmt.Println(e.Ticks(), e.World().Has(h))
	// Output:
	// [0 1000]
	// 30 false
}

// This movie has 30 frames. Its slot keeps the last one.
func ExampleMovie() {
	e, err := engine.New(engine.Config{Files: os.DirFS("../internal/asset/mpeg/testdata")})
	must(err)
	w := e.World()
	screen := w.Spawn(0, components.Movie{File: "small.mpg", Position: 520 * time.Millisecond}, components.Surface{Slot: 5})
	must(e.Step())
	movie, _ := w.Movie.Get(screen)
	fmt.Println("frame", movie.Shown)

	must(e.Run())
	fmt.Println(w.Movie.Has(screen), w.Bounds(screen).Empty())
	// Output:
	// frame 16
	// false false
}
