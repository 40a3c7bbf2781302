package components_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// The examples draw on a canvas of a few pixels, and spell pictures with a letter for each pixel.

var colors = map[rune]color.RGBA{
	'.': {0, 0, 0, 255}, 'W': {255, 255, 255, 255}, 'Y': {255, 255, 0, 255},
	'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255},
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// newGame returns an engine whose ticks last 100 ms, and its world.
func newGame(width, height int) (*engine.Engine, *ecs.World) {
	e, err := engine.New(engine.Config{Size: image.Pt(width, height), FPS: 10})
	must(err)
	return e, e.World()
}

// setPicture fills a slot with rows of letters.
func setPicture(w *ecs.World, slot components.Slot, rows ...string) {
	m := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			m.SetRGBA(x, y, colors[letter])
		}
	}
	must(w.SetImage(slot, m, components.NoColorkey))
}

// stepAndPrint runs some ticks, and prints the frame of each. A colour that has no letter is a ~.
func stepAndPrint(e *engine.Engine, ticks int) {
	for range ticks {
		must(e.Step())
		frame := e.Frame()
		for y := range frame.Rect.Dy() {
			for x := range frame.Rect.Dx() {
				fmt.Print(letterOf(frame.RGBAAt(x, y)))
			}
			fmt.Println()
		}
	}
}

func letterOf(pixel color.RGBA) string {
	for letter, c := range colors {
		if c == pixel {
			return string(letter)
		}
	}
	return "~"
}
