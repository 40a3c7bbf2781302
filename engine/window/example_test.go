package window_test

import (
	"log"

	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

func ExampleShow() {
	e, err := engine.Open("scene.maid", engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if err := window.Show(e, window.Options{Title: "My scene"}); err != nil {
		log.Fatal(err)
	}
}
