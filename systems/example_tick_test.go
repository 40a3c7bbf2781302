package systems_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/systems"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func emptyWorld() *ecs.World {
	w, err := ecs.NewWorld(ecs.Config{})
	must(err)
	return w
}

// A schedule of all six systems draws a world without an engine.
func ExampleNewSchedule() {
	w := emptyWorld()
	tick := systems.NewSchedule(w)
	w.Spawn(0, components.Circle(10), components.Color{ARGB: 0xffff8000})
	must(tick.Tick(w))
	fmt.Println(systems.Frame(w).At(0, 0))
	// Output: {255 128 0 255}
}

func ExampleOpcodes() {
	w := emptyWorld()
	var opcodes systems.Opcodes
	must(opcodes.Load(w, fstest.MapFS{"a.maid": {Data: []byte("draw 7 1 0 0 32 32 100 50")}}, "a.maid"))
	must(opcodes.Update(w))
	fmt.Println(w.Transform.Get(7))
	// Output: {100 50 0} true
}

func ExampleText() {
	w := emptyWorld()
	label := w.Spawn(0, components.Text{String: "Hello", Width: 100, Pitch: 30})
	must(new(systems.Text).Update(w))
	surface, _ := w.Surface.Get(label)
	fmt.Println(surface.Source.W, surface.Source.H)
	// Output: 100 30
}

// Resolve plans the frame, and paints nothing.
func ExampleResolve() {
	w := emptyWorld()
	w.Spawn(0, components.Surface{}, components.Color{ARGB: 0xffff8000})
	must(new(systems.Resolve).Update(w))
	fmt.Println(systems.Frame(w).At(0, 0))
	must(new(systems.Raster).Update(w))
	fmt.Println(systems.Frame(w).At(0, 0))
	// Output:
	// {0 0 0 255}
	// {255 128 0 255}
}

// Raster plans the frame itself, if no Resolve has.
func ExampleRaster() {
	w := emptyWorld()
	w.Spawn(0, components.Surface{}, components.Color{ARGB: 0x80ffffff})
	must(new(systems.Raster).Update(w))
	fmt.Println(systems.Frame(w).At(0, 0))
	// Output: {128 128 128 255}
}

// Mix moves each sound on by one tick.
func ExampleMix() {
	w := emptyWorld()
	silence := components.NewSamples(make([][2]int16, components.SampleRate))
	h := w.Spawn(0, components.Sound{Samples: silence})
	must(new(systems.Mix).Update(w))
	sound, _ := w.Sound.Get(h)
	fmt.Println(sound.Position)
	// Output: 16.666667ms
}

// A plan tells where and how an object would be drawn, without drawing it.
func ExamplePlanOf() {
	w := emptyWorld()
	group := w.Spawn(0, components.Transform{X: 100}, components.Color{ARGB: 0x80ffffff})
	box := w.Spawn(0, components.Parent{Handle: group}, components.Transform{X: 5},
		components.Surface{Source: components.Rect{W: 8, H: 8}}, components.Color{ARGB: 0xffff8000})
	plan, visible := systems.PlanOf(w, box)
	fmt.Println(visible, plan.Place.X, plan.Alpha, plan.Tint)
	// Output: true 105 128 #ff8000
}
