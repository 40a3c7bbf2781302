package engine_test

import (
	"image"
	"log"
	"math"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// The functions that are named snippet... are examples of docs/library.md.

const hud components.Layer = 9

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
