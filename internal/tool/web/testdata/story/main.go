// This program shows a story from an embed.FS, for the test of saving.
package main

import (
	"embed"
	"log"

	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

//go:embed story.maid
var files embed.FS

func main() {
	e, err := engine.OpenFS(files, "story.maid", engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if err := window.Show(e, window.Options{}); err != nil {
		log.Fatal(err)
	}
}
