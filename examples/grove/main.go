// Grove is a top-down game on a map from the Tiled editor: find the ten sparks in a
// wood at night, and keep clear of the slimes.
package main

import (
	"embed"
	"image"
	"io/fs"
	"log"

	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

//go:generate go run ./generate

//go:embed assets
var embedded embed.FS

const width, height = 800, 480

func newGame(saves string) (*engine.Engine, error) {
	files, err := fs.Sub(embedded, "assets")
	if err != nil {
		return nil, err
	}
	e, err := engine.New(engine.Config{Size: image.Pt(width, height), Files: files, Saves: saves, UntilQuit: true})
	if err != nil {
		return nil, err
	}
	g := ecs.Resource[Game](e.World())
	e.AddSystem("menu", ecs.SystemFunc(func(*ecs.World) error { return g.command(e) }))
	e.AddSystem("play", ecs.SystemFunc(g.play))
	e.AddSystem("night", ecs.SystemFunc(drawNight))
	return e, g.start(e.World())
}

func main() {
	e, err := newGame("")
	if err == nil {
		err = window.Show(e, window.Options{Title: "Grove", MouseAsFinger: true})
	}
	if err != nil {
		log.Fatal(err)
	}
}
