// Artgen makes the pictures of the demo, and the pictures and sounds of the example story.
// "go generate ./internal/tool/demo" runs it. The sounds need ffmpeg.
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

// file writes one.
type file func(io.Writer) error

func pngOf(picture image.Image) file {
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	return func(w io.Writer) error { return encoder.Encode(w, picture) }
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: artgen DEMO-FOLDER STORY-FOLDER")
	}
	demo := map[string]file{
		"hana.png":   pngOf(hana.paint()),
		"yuki.png":   pngOf(yuki.paint()),
		"cat.png":    pngOf(cat(newCanvas(180, 180, point{76, 0}, 2)).keyed()),
		"petal.png":  pngOf(petal()),
		"glow.png":   pngOf(glow()),
		"box.png":    pngOf(panel(720, 116, 16)),
		"button.png": pngOf(panel(250, 46, 23)),
	}
	story := map[string]file{
		"cat.png":  pngOf(cat(newCanvas(120, 120, point{51, 0}, 4.0/3)).soft(ink)),
		"lake.ogg": oggOf(lullaby()),
		"bell.ogg": oggOf(bell()),
		"hum.ogg":  oggOf(hum()),
	}
	for _, as := range []mood{calm, happy, sad} {
		story["hana "+string(as)+".png"], story["yuki "+string(as)+".png"] = pngOf(hana.pose(as)), pngOf(yuki.pose(as))
	}
	for name, both := range map[string]image.Image{"dusk.png": dusk.paint(), "night.png": night.paint(), "lantern.png": skyLantern()} {
		demo[name], story[name] = pngOf(both), pngOf(both)
	}
	for i, files := range []map[string]file{demo, story} {
		for name, write := range files {
			if err := new(outfile.Guard).Write(filepath.Join(os.Args[1+i], name), write); err != nil {
				log.Fatal(err)
			}
		}
	}
}
