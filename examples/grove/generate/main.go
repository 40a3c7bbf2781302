// Generate draws the game's pictures and lays out its map, into the folder assets. Tiled can edit the result.
package main

import (
	"errors"
	"log"

	"example.com/maid/examples/internal/assets"
)

func main() {
	err := errors.Join(
		assets.SavePicture("ground.png", ground()),
		assets.SavePicture("props.png", props()),
		assets.SavePicture("actors.png", actors()),
		assets.Save("grove.tmx", []byte(grove())),
	)
	if err != nil {
		log.Fatal(err)
	}
}
