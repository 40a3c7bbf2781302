package engine_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// The functions that are named snippet... are examples of docs/library.md.

const actors, hud components.Layer = 1, 9

type Health struct{ Points int }

func snippetObjects(w *ecs.World) components.Handle {
	slime := w.Spawn(actors, components.Circle(12), components.Transform{X: 40, Y: 30}, Health{Points: 10})
	w.Color.Set(slime, components.Color{ARGB: 0xff60e060})
	ecs.ColumnOf[Health](w).Edit(slime).Points -= 3
	return slime
}

func snippetEach(w *ecs.World) {
	ecs.Each(w, func(h components.Handle, health *Health) {
		if health.Points <= 0 {
			w.Erase(h)
		}
	})
}

func snippetBatches(w *ecs.World) {
	for _, b := range w.Batches() {
		places := w.Transform.Write(b)
		for i := range places {
			places[i].Y++
		}
	}
}

func snippetText(w *ecs.World) components.Handle {
	score := w.Spawn(hud, components.Text{String: "0", Size: 32, Outline: 2, Width: 200, Align: components.AlignRight})
	w.Text.Edit(score).String = "100"
	return score
}

func snippetSound(w *ecs.World) components.Handle {
	w.Spawn(0, components.Sound{File: "hit.wav", Pan: -0.5})

	music := w.Spawn(0, components.Sound{File: "music.ogg", Loop: true, VolumeDB: -6})
	w.Sound.Edit(music).Paused = true
	return music
}

func snippetContinue(e *engine.Engine) {
	first := true
	e.AddSystem("continue", ecs.SystemFunc(func(*ecs.World) error {
		if !first {
			return nil
		}
		first = false
		if _, found := e.SavedAt(1); !found {
			return nil
		}
		return e.Load(1)
	}))
}

func snippetShot(e *engine.Engine, file io.Writer) {
	if err := e.Step(); err != nil {
		log.Fatal(err)
	}
	if err := engine.WritePNG(file, e.Frame()); err != nil {
		log.Fatal(err)
	}
}

// undoExample is in docs/snapshots.md.
func undoExample(e *engine.Engine) {
	before, err := e.Snapshot()
	if err != nil {
		log.Fatal(err)
	}
	e.World().EraseAll()
	if err := e.Restore(before); err != nil {
		log.Fatal(err)
	}
}

func snippetBar(w *ecs.World, health int32) {
	w.Spawn(hud, components.Surface{Source: components.Rect{W: 2 * health, H: 12}},
		components.Color{ARGB: 0xffe04040}, components.Transform{X: 10, Y: 10}, components.Fixed{})
}

func snippetSamples(w *ecs.World) {
	beep := make([][2]int16, components.SampleRate/10)
	for i := range beep {
		level := int16(8000 * math.Sin(2*math.Pi*440*float64(i)/components.SampleRate))
		beep[i] = [2]int16{level, level}
	}
	w.Spawn(0, components.Sound{Samples: components.NewSamples(beep)})
}

func snippetMovie(w *ecs.World) {
	w.Spawn(0, components.Movie{File: "sea.mpg"}, components.Surface{Slot: 5})
}

func snippetTouches(w *ecs.World, hero components.Handle) {
	for _, touch := range w.Input().Touches() {
		if drag := touch.At.Sub(touch.Start); touch.Start.X < 400 {
			w.Transform.Edit(hero).X += float32(drag.X) * w.Delta()
		}
	}
}

func snippetPause(w *ecs.World) components.Handle {
	w.SetSpeed(0)
	menu := w.Spawn(hud, components.Unpaused{}, components.Fixed{}, components.Color{ARGB: 0x00ffffff},
		components.Fade{Timing: components.Timing{Duration: 250}, To: components.White})
	w.Spawn(hud, components.Parent{Handle: menu}, components.Surface{}, components.Color{ARGB: 0xa0000000})
	w.Spawn(hud, components.Parent{Handle: menu}, components.Text{String: "Paused"})
	return menu
}

func snippetResume(w *ecs.World, menu components.Handle) {
	w.EraseTree(menu)
	w.SetSpeed(1)
}

func snippetPicture(w *ecs.World) {
	if err := w.LoadImage(1, "actors.png", components.NoColorkey); err != nil {
		log.Fatal(err)
	}
	w.Spawn(0, components.Surface{Slot: 1, Source: components.Rect{W: 32, H: 32}})
}

func TestTheManualsSnippetsRun(t *testing.T) {
	assertShownIn(t, "library.md", "snippet", "snippets_test.go")
	sea := fstest.MapFS{"sea.mpg": {Data: readFrom(t, films, film)}, "actors.png": {Data: readFrom(t, files, "actors.png")}}
	e := newEngine(engine.Config{Size: image.Pt(200, 100), Files: sea})
	w := e.World()
	snippetBar(w, 50)
	snippetSamples(w)
	snippetMovie(w)
	snippetPicture(w)
	menu := snippetPause(w)
	require.NoError(t, e.Run())
	assert.EqualValues(t, 0xe0*(255-0xa0)/255, e.Frame().RGBAAt(109, 15).R)
	snippetResume(w, menu)
	hero := w.Spawn(0)
	e.AddSystem("drag", always(func(w *ecs.World) { snippetTouches(w, hero) }))
	e.Feed(components.Event{Kind: components.TouchDown}, components.Event{Kind: components.TouchMove, X: 60})
	stepTimes(t, e, 1)
	assert.EqualValues(t, 0xe0, e.Frame().RGBAAt(109, 15).R)
	assert.InDelta(t, 1, w.Transform.Edit(hero).X, 1e-6)
}

func TestTheManualsSnippetsOfObjectsRun(t *testing.T) {
	assertShownIn(t, "snapshots.md", "undoExample", "snippets_test.go")
	beep := waveFile(make([]int16, 100))
	c := engine.Config{Files: fstest.MapFS{"hit.wav": beep, "music.ogg": beep}, Saves: t.TempDir()}
	e := newEngine(c)
	w := e.World()
	slime, score := snippetObjects(w), snippetText(w)
	snippetBatches(w)
	music := snippetSound(w)
	snippetContinue(e)
	snippetEach(w)
	undoExample(e)
	var file bytes.Buffer
	snippetShot(e, &file)
	shot, err := png.Decode(&file)
	require.NoError(t, err)
	assert.Equal(t, e.Frame().At(40, 31), shot.At(40, 31))
	assert.EqualValues(t, 0xe0, e.Frame().RGBAAt(40, 31).G)
	assert.Equal(t, []components.Handle{music, slime, score}, slices.Collect(w.All()), "the hit has ended")

	ecs.ColumnOf[Health](w).Edit(slime).Points -= 7
	snippetEach(w)
	require.NoError(t, e.Save(1))
	next := newEngine(c)
	snippetContinue(next)
	stepTimes(t, next, 3)
	assert.Equal(t, []components.Handle{music, score}, slices.Collect(next.World().All()))
	assert.Equal(t, 3, next.Ticks(), "it has loaded once")
}

func TestTheManualsFirstGameIsTheExample(t *testing.T) {
	page := string(readFrom(t, os.DirFS("../docs"), "library.md"))
	for _, name := range []string{"main.go", "main_test.go", "walk_test.go"} {
		assert.True(t, strings.Contains(page, string(readFrom(t, os.DirFS("../examples/hello"), name))), name)
	}
}
