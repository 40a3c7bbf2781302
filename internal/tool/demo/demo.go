// Package demo embeds the scene that maid runs when it is given no source.
package demo

import (
	"embed"
	"io/fs"
)

//go:generate go run ./artgen assets ../../../examples/story

// Script is the scene's name in [Files].
const Script = "demo.maid"

//go:embed assets
var embedded embed.FS

// Files returns the scene and its pictures.
func Files() fs.FS {
	files, err := fs.Sub(embedded, "assets")
	if err != nil {
		panic(err)
	}
	return files
}
