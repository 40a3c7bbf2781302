// Arcade is Neon Cavern, a whole game on maid's public API: fly through a cave,
// shoot what comes, and collect gems for more guns.
package main

import (
	"embed"
	"flag"
	"image"
	"io/fs"
	"log"
	"os"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

//go:generate go run ./generate

//go:embed assets
var embedded embed.FS

const width, height = 960, 544

func newGame() (*engine.Engine, error) {
	files, err := fs.Sub(embedded, "assets")
	if err != nil {
		return nil, err
	}
	e, err := engine.New(engine.Config{Size: image.Pt(width, height), Files: files, UntilQuit: true})
	if err != nil {
		return nil, err
	}
	for slot, name := range pictures {
		if err := e.World().LoadImage(components.Slot(slot), name, components.NoColorkey); err != nil {
			return nil, err
		}
	}
	g := ecs.Resource[Game](e.World())
	g.showTitle(e.World())
	e.AddSystem("game", g)
	return e, nil
}

func play(recordInto string) error {
	e, err := newGame()
	if err != nil {
		return err
	}
	recording := e.Record()
	options := window.Options{Title: "Neon Cavern", MouseAsFinger: true}
	if err := window.Show(e, options); err != nil || recordInto == "" {
		return err
	}
	text, err := recording.MarshalText()
	if err != nil {
		return err
	}
	return os.WriteFile(recordInto, text, 0o644)
}

func main() {
	recordInto := flag.String("record", "", "write the input to a `file`, which a test can replay")
	flag.Parse()
	if err := play(*recordInto); err != nil {
		log.Fatal(err)
	}
}
