// Generate draws the game's pictures and lays out its map, into the folder assets. Tiled can edit the result.
package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

func main() {
	err := errors.Join(
		savePicture("ground.png", ground()),
		savePicture("props.png", props()),
		savePicture("actors.png", actors()),
		save("grove.tmx", []byte(grove())),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func savePicture(name string, m image.Image) error {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&file, m); err != nil {
		return err
	}
	return save(name, file.Bytes())
}

func save(name string, data []byte) error {
	return os.WriteFile(filepath.Join("assets", name), data, 0o644)
}
