// This program shows a scene from an embed.FS, for the tests in a browser.
package main

import (
	"embed"
	"fmt"
	"log"

	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

//go:embed assets
var assets embed.FS

// tellTouches prints each touch as it ends.
func tellTouches(w *ecs.World) error {
	for _, t := range w.Input().Touches() {
		if t.Ended {
			fmt.Println("touch", t.Finger, t.Start, t.At)
		}
	}
	return nil
}

func main() {
	e, err := engine.OpenFS(assets, "assets/scene.maid", engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	e.AddSystem("touches", ecs.SystemFunc(tellTouches))
	if err := window.Show(e, window.Options{Title: "Embedded"}); err != nil {
		log.Fatal(err)
	}
}
