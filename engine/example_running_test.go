package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"testing/fstest"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// An embed.FS serves as well as the file system here. Open does the same for a path on the disk.
func ExampleOpenFS() {
	files := fstest.MapFS{"hello.maid": {Data: []byte("maid 2\nsay \"Hello\"\nsay \"Goodbye\"")}}
	e, err := engine.OpenFS(files, "hello.maid", engine.Config{Transcript: os.Stdout})
	must(err)
	must(e.Run())
	fmt.Println(e.Pages(), "pages")
	// Output:
	// Hello
	// Goodbye
	// 2 pages
}

func ExampleEngine_AddSystem() {
	e := newEngine(engine.Config{FPS: 10})
	ball := e.World().Spawn(0, components.Circle(5))
	e.AddSystem("fall", ecs.SystemFunc(func(w *ecs.World) error {
		w.Transform.Edit(ball).Y += float32(200 * w.Delta())
		return nil
	}))
	for range 10 {
		must(e.Step())
	}
	fmt.Println(e.World().Transform.Get(ball))
	// Output: {0 200 0} true
}

// Run goes on until the fade has ended.
func ExampleEngine_Run() {
	e := newEngine(engine.Config{})
	e.World().Spawn(0, components.Surface{}, components.Fade{Timing: components.Timing{Duration: 500}})
	must(e.Run())
	fmt.Println(e.World().Now(), e.Ticks(), e.Done())
	// Output: 500 31 true
}

func ExampleEngine_Hash() {
	var hashes []string
	for _, workers := range []int{1, 8} {
		e := newEngine(engine.Config{Workers: workers})
		e.World().Spawn(0, components.Circle(300).Softened(100))
		must(e.Step())
		hashes = append(hashes, e.Hash())
	}
	fmt.Println(hashes[0] == hashes[1])
	// Output: true
}

func ExampleEngine_Save() {
	type Score struct{ Points int }
	e := newEngine(engine.Config{}) // with no folder in Saves and no window, the slots are in memory
	score := ecs.Resource[Score](e.World())
	score.Points = 10
	must(e.Save(1))

	score.Points = 0
	must(e.Load(1))
	fmt.Println(score.Points, errors.Is(e.Load(2), engine.ErrEmptySlot))
	// Output: 10 true
}

func ExampleWritePNG() {
	e := newEngine(engine.Config{Size: image.Pt(320, 180)})
	must(e.Step())
	var file bytes.Buffer
	must(engine.WritePNG(&file, e.Frame()))

	read, err := engine.LoadImage(fstest.MapFS{"shot.png": {Data: file.Bytes()}}, "shot.png")
	must(err)
	fmt.Println(read.Bounds())
	// Output: (0,0)-(320,180)
}
