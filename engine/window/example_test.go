package window_test

import (
	"image"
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

func ExampleOptions() {
	e, err := engine.New(engine.Config{Size: image.Pt(320, 180)})
	if err != nil {
		log.Fatal(err)
	}
	options := window.Options{Title: "Caves", Scale: 4, HideCursor: true, NoDeveloperKeys: true}
	if err := window.Show(e, options); err != nil {
		log.Fatal(err)
	}
}
