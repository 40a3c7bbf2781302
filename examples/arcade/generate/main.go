// Generate draws the game's pictures and synthesizes its sounds, into the folder assets.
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
		savePicture("sprites.png", sprites()),
		savePicture("rock.png", rock()),
		savePicture("sky.png", sky()),
		savePicture("stars.png", stars()),
	)
	for name, samples := range sounds() {
		err = errors.Join(err, save(name+".wav", wave(samples)))
	}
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
