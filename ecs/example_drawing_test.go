package ecs_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// newGame returns an engine whose ticks last 100 ms, and its world.
func newGame(width, height int) (*engine.Engine, *ecs.World) {
	e, err := engine.New(engine.Config{Size: image.Pt(width, height), FPS: 10, Files: os.DirFS("../examples/grove/assets")})
	must(err)
	return e, e.World()
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleWorld_LoadImage() {
	_, w := newGame(200, 100) // whose Config.Files has the picture
	must(w.LoadImage(1, "actors.png", components.NoColorkey))
	hero := w.Spawn(0, components.Surface{Slot: 1, Source: components.Rect{W: 32, H: 32}})
	fmt.Println(w.Bounds(hero))
	fmt.Println(errors.Is(w.LoadImage(2, "dragon.png", components.NoColorkey), os.ErrNotExist))
	// Output:
	// (0,0)-(32,32)
	// true
}

func ExampleWorld_SetImage() {
	e, w := newGame(2, 1)
	picture := image.NewGray(image.Rect(0, 0, 2, 1))
	picture.SetGray(1, 0, color.Gray{Y: 200})
	must(w.SetImage(1, picture, components.NoColorkey))
	w.Spawn(0, components.Surface{Slot: 1})
	must(e.Step())
	fmt.Println(e.Frame().At(1, 0))
	// Output: {200 200 200 255}
}

// A minimap shows a level of 4000 pixels in 40.
func ExampleWorld_DrawInto() {
	const ground, hud, minimap = components.Layer(0), components.Layer(1), components.Slot(10)
	e, w := newGame(200, 100)
	w.Spawn(ground, components.Rectangle(1000, 1000), components.Transform{X: 3000}, components.Color{ARGB: 0xff0000ff})
	must(w.DrawInto(minimap, ground.Range(), ecs.View{Area: components.Rect{W: 4000, H: 4000}, Size: image.Pt(40, 40)}))
	w.Spawn(hud, components.Surface{Slot: minimap})
	must(e.Step())
	fmt.Println(e.Frame().At(25, 5), e.Frame().At(35, 5))
	// Output: {0 0 0 255} {0 0 255 255}
}

func ExampleWorld_SetHidden() {
	const menu components.Layer = 5
	e, w := newGame(200, 100)
	w.Spawn(menu, components.Rectangle(10, 10))
	for _, hidden := range []bool{true, false} {
		w.SetHidden(menu.Range(), hidden)
		must(e.Step())
		fmt.Println(e.Frame().At(5, 5))
	}
	// Output:
	// {0 0 0 255}
	// {255 255 255 255}
}

// A red scene fades into a blue one.
func ExampleWorld_StartTransition() {
	const field, cave, curtain components.Layer = 0, 1, 2
	e, w := newGame(200, 100)
	w.Spawn(field, components.Surface{}, components.Color{ARGB: 0xffff0000})
	w.Spawn(cave, components.Surface{}, components.Color{ARGB: 0xff0000ff})
	h, err := w.StartTransition(curtain, ecs.Transition{
		Timing: components.Timing{Duration: 200}, Old: field.Range(), New: cave.Range(),
	})
	must(err)
	for w.Has(h) {
		must(e.Step())
		fmt.Println(e.Frame().At(0, 0))
	}
	w.EraseRange(field.Range())
	// Output:
	// {255 0 0 255}
	// {127 0 127 255}
	// {0 0 255 255}
	// {0 0 255 255}
}
