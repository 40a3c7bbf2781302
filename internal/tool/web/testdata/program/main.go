// This program shows a scene from an embed.FS, for the tests in a browser.
package main

import (
	"embed"
	"log"

	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

//go:embed assets
var assets embed.FS

func main() {
	e, err := engine.OpenFS(assets, "assets/scene.maid", engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if err := window.Show(e, window.Options{Title: "Embedded"}); err != nil {
		log.Fatal(err)
	}
}
