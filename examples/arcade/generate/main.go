// Generate draws the game's pictures and synthesizes its sounds, into the folder assets.
package main

import (
	"errors"
	"log"

	"example.com/maid/examples/internal/assets"
)

func main() {
	err := errors.Join(
		assets.SavePicture("sprites.png", sprites()),
		assets.SavePicture("rock.png", rock()),
		assets.SavePicture("sky.png", sky()),
		assets.SavePicture("stars.png", stars()),
	)
	for name, samples := range sounds() {
		err = errors.Join(err, assets.Save(name+".wav", wave(samples)))
	}
	if err != nil {
		log.Fatal(err)
	}
}
