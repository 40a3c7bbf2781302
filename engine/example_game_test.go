package engine_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"slices"
	"testing/fstest"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func newEngine(c engine.Config) *engine.Engine {
	e, err := engine.New(c)
	must(err)
	return e
}

func openScript(script string, c engine.Config) *engine.Engine {
	e, err := engine.OpenFS(fstest.MapFS{"a.maid": {Data: []byte(script)}}, "a.maid", c)
	must(err)
	return e
}

// waveFile returns a WAVE file of one channel at the mix's rate.
func waveFile(samples []int16) *fstest.MapFile {
	const header = "RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00" +
		"\x44\xac\x00\x00\x88\x58\x01\x00\x02\x00\x10\x00data"
	file := binary.LittleEndian.AppendUint32([]byte(header), uint32(2*len(samples)))
	file, err := binary.Append(file, binary.LittleEndian, samples)
	must(err)
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return &fstest.MapFile{Data: file}
}

func Example_text() {
	e := newEngine(engine.Config{})
	e.World().Spawn(0, components.Transform{X: 100, Y: 100},
		components.Text{String: "■", Size: 40, Color: 0xffff8000, Outline: 2})
	must(e.Step())
	fmt.Println(e.Frame().At(122, 127))
	// Output: {255 128 0 255}
}

func ExampleEngine_Sound() {
	files := fstest.MapFS{"hum.wav": waveFile(slices.Repeat([]int16{1000}, components.SampleRate))}
	e := newEngine(engine.Config{Files: files, Sound: true})
	hum := e.World().Spawn(0, components.Sound{File: "hum.wav", VolumeDB: -20, Pan: 1, Loop: true})
	must(e.Step())
	sound, _ := e.World().Sound.Get(hum)
	fmt.Println(len(e.Sound()), e.Sound()[0], sound.Position)
	// Output: 735 [0 100] 16.666667ms
}

// A system ends the run with [ecs.World.Quit].
func Example_quit() {
	e := newEngine(engine.Config{UntilQuit: true})
	e.AddSystem("timer", ecs.SystemFunc(func(w *ecs.World) error {
		if w.Now() >= 1000 {
			w.Quit()
		}
		return nil
	}))
	fmt.Println(e.Run(), e.Ticks())
	// Output: <nil> 61
}

// [ecs.World.SetSpeed] slows, hastens or stops the time.
func Example_speed() {
	e := newEngine(engine.Config{FPS: 10})
	w := e.World()
	for _, speed := range []float32{1, 1, 0.5, 0, 2} {
		w.SetSpeed(speed)
		must(e.Step())
		fmt.Println(w.Speed(), w.Delta(), w.Now())
	}
	// Output:
	// 1 0.1 0
	// 1 0.1 100
	// 0.5 0.05 150
	// 0 0 150
	// 2 0.2 350
}

func Example_transparent() {
	e := newEngine(engine.Config{Transparent: true})
	e.World().Spawn(0, components.Surface{Source: components.Rect{W: 10, H: 10}}, components.Color{ARGB: 0x80ffffff})
	must(e.Step())
	fmt.Println(color.NRGBAModel.Convert(e.Frame().At(5, 5)), e.Frame().At(20, 20))
	// Output: {255 255 255 128} {0 0 0 0}
}

func Example_errors() {
	e := openScript("again:\njmp again", engine.Config{MaxSteps: 1000})
	err := e.Run()
	fmt.Println(errors.Is(err, engine.ErrStepLimit), errors.Is(err, engine.ErrFrameLimit))
	// Output: true false
}

func ExampleEngine_RunContext() {
	e := newEngine(engine.Config{UntilQuit: true})
	ctx, cancel := context.WithCancel(context.Background())
	e.AddSystem("impatient", ecs.SystemFunc(func(*ecs.World) error {
		cancel()
		return nil
	}))
	fmt.Println(e.RunContext(ctx), e.Ticks())
	// Output: context canceled 1
}

func ExampleEngine_Schedule() {
	e := newEngine(engine.Config{})
	e.AddSystem("idle", ecs.SystemFunc(func(*ecs.World) error { return nil }))
	must(e.Step())
	for _, timing := range e.Schedule().Timings() {
		fmt.Print(timing.Name, " ") // and timing.Took is how long it took
	}
	// Output: opcodes idle text animate resolve raster mix
}

func ExampleGlobals() {
	e := openScript(`
		global int $gold 5
		global float $luck 0
		global string $name 2
		global string $greeting 3
		add $gold $gold 10
		concat $greeting "Hello, " $name`, engine.Config{})
	globals := e.Globals()
	must(errors.Join(globals.SetInt(5, 32), globals.SetFloat(0, 0.25), globals.SetString(2, "Zoë")))
	must(e.Run())
	fmt.Println(globals.Int(5), globals.Float(0), globals.String(3))
	// Output: 42 0.25 Hello, Zoë
}

func ExampleRecording() {
	newGame := func() *engine.Engine {
		e := newEngine(engine.Config{})
		e.AddSystem("jump", ecs.SystemFunc(func(w *ecs.World) error {
			if w.Input().JustPressed(components.KeySpace) {
				fmt.Println("jumped at", w.Now())
			}
			return nil
		}))
		return e
	}
	played := newGame()
	recording := played.Record()
	must(played.Step())
	played.Feed(components.Tap(components.KeySpace)...)
	must(played.Step())
	file, err := recording.MarshalText()
	must(err)

	var loaded engine.Recording
	must(loaded.UnmarshalText(file))
	replayed := newGame()
	must(replayed.Replay(&loaded))
	must(replayed.Run())
	fmt.Println(loaded.Ticks(), replayed.Hash() == played.Hash())
	// Output:
	// jumped at 16
	// jumped at 16
	// 2 true
}

func ExampleImageCache() {
	var file bytes.Buffer
	must(png.Encode(&file, image.NewGray(image.Rect(0, 0, 64, 64))))
	files := fstest.MapFS{"card.png": {Data: file.Bytes()}, "a.maid": {Data: []byte(`load "card.png" 1 -1`)}}

	cache := engine.NewImageCache(256 << 20)
	for range 3 { // of which only the first decodes
		e, err := engine.OpenFS(files, "a.maid", engine.Config{Images: cache})
		must(err)
		must(e.Run())
	}
	card, err := cache.Load(files, "card.png")
	fmt.Println(card.Bounds(), err)
	// Output: (0,0)-(64,64) <nil>
}
