package engine_test

import (
	"fmt"
	"image"
	"log"
	"os"
	"testing/fstest"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// A scene that is built in code, with a system of its own.
func Example() {
	e, err := engine.New(engine.Config{Size: image.Pt(64, 64)})
	if err != nil {
		log.Fatal(err)
	}
	const square components.Handle = 1
	e.World().Draw(square, components.Surface{Source: components.Rect{W: 8, H: 8}}, 0, 0)
	e.World().Color.Set(square, components.Color{ARGB: 0xffff8000})
	e.AddSystem("slide", ecs.SystemFunc(func(w *ecs.World) error {
		w.Transform.Set(square, components.Transform{X: float32(w.Now())})
		return nil
	}))
	for range 2 {
		if err := e.Step(); err != nil {
			log.Fatal(err)
		}
		fmt.Println(e.Frame().At(0, 0), e.Frame().At(16, 0))
	}
	// Output:
	// {255 128 0 255} {0 0 0 255}
	// {0 0 0 255} {255 128 0 255}
}

// An embed.FS serves as well as the one here.
func ExampleEngine_Feed() {
	files := fstest.MapFS{"hello.maid": {Data: []byte("pause 0\ntext 0 \"You clicked.\"")}}
	e, err := engine.OpenFS(files, "hello.maid", engine.Config{Interactive: true, Transcript: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	e.Feed(components.Click(400, 300)...)
	if err := e.Run(); err != nil {
		log.Fatal(err)
	}
	// Output: You clicked.
}
