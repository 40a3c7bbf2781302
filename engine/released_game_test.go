package engine_test

import (
	"image"
	"testing/fstest"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/internal/testkit/gametest"
)

// The game whose state is in testdata/game-version-1.state. Its types' names and fields are stored there.
type (
	firefly struct {
		Speed float32
		Trail []float32
	}
	fireflyScore struct{ Fades map[components.Handle]int }
)

func flyFireflies(w *ecs.World) error {
	score := ecs.Resource[fireflyScore](w)
	for h := range w.Fade.Ended() {
		score.Fades[h]++
		to := components.ARGB(0x40ffffff + 0x30000000*uint32(score.Fades[h]%4))
		w.Fade.Set(h, components.Fade{Timing: components.Timing{Duration: 50}, To: to})
		w.Text.Edit(3).String += "!"
		w.TileMap.Edit(1).Set(score.Fades[h]%4, 1, 2)
	}
	ecs.Each2(w, func(_ components.Handle, f *firefly, at *components.Transform) {
		f.Trail = append(f.Trail, at.X)
		at.X, at.Y = at.X+f.Speed, f.Trail[len(f.Trail)/2]
	})
	return nil
}

// newFireflies returns the game with nothing in it yet.
func newFireflies() (*engine.Engine, error) {
	ramp := make([]int16, 3000)
	for i := range ramp {
		ramp[i] = int16(i)
	}
	files := fstest.MapFS{"ramp.wav": {Data: gametest.WAV(components.SampleRate, ramp)}}
	e, err := engine.New(engine.Config{Size: image.Pt(96, 64), Files: files, Sound: true})
	if err != nil {
		return nil, err
	}
	ecs.ColumnOf[firefly](e.World())
	ecs.Resource[fireflyScore](e.World())
	e.AddSystem("fly", ecs.SystemFunc(flyFireflies))
	return e, nil
}

func addFireflies(w *ecs.World) error {
	ecs.Resource[fireflyScore](w).Fades = map[components.Handle]int{}
	cell := components.Surface{Slot: 1, Source: components.Rect{W: 8, H: 8}}
	w.Draw(1, cell, 40, 30)
	w.TileMap.Set(1, components.TileMap{Columns: 4, Tiles: []components.Tile{1, 2, 3, 4, 0, 0, 0, 0}})
	fade := components.Fade{Timing: components.Timing{Duration: 50}, To: 0x80ffffff}
	leader := w.Spawn(0, cell, firefly{Speed: 1.5}, fade)
	w.Spawn(0, cell, components.Parent{Handle: leader}, components.Transform{X: 10}, components.Flip{X: true})
	w.Text.Set(3, components.Text{String: "Go", Size: 16, Outline: 1})
	w.Parent.Set(3, components.Parent{Handle: leader})
	w.Spawn(0, components.Sound{File: "ramp.wav", Loop: true, Pan: -0.5})
	sheet := image.NewGray(image.Rect(0, 0, 16, 16))
	for i := range sheet.Pix {
		sheet.Pix[i] = byte(i)
	}
	return w.SetImage(1, sheet, components.NoColorkey)
}
