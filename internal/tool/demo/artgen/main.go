// Artgen paints the demo's pictures. "go generate ./internal/tool/demo" runs it.
package main

import (
	"image"
	"image/png"
	"io"
	"log"
	"os"
	"path/filepath"

	"example.com/maid/internal/disk/outfile"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: artgen FOLDER")
	}
	pictures := map[string]image.Image{
		"dusk.png":    dusk.paint(),
		"night.png":   night.paint(),
		"hana.png":    hana.paint(),
		"yuki.png":    yuki.paint(),
		"cat.png":     cat(),
		"lantern.png": skyLantern(),
		"petal.png":   petal(),
		"glow.png":    glow(),
		"box.png":     panel(720, 116, 16),
		"button.png":  panel(250, 46, 23),
	}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, picture := range pictures {
		encode := func(w io.Writer) error { return encoder.Encode(w, picture) }
		err := new(outfile.Guard).Write(filepath.Join(os.Args[1], name), encode)
		if err != nil {
			log.Fatal(err)
		}
	}
}
