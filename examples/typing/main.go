// Typing shows what is typed, in lines that break by themselves. Escape quits.
package main

import (
	"log"
	"unicode/utf8"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

func write(w *ecs.World) error {
	in := w.Input()
	ecs.Each(w, func(_ components.Handle, text *components.Text) {
		text.String += in.Typed()
		if in.JustPressed(components.KeyBackspace) {
			_, size := utf8.DecodeLastRuneInString(text.String)
			text.String = text.String[:len(text.String)-size]
		}
	})
	if in.JustPressed(components.KeyEscape) {
		w.Quit()
	}
	return nil
}

func main() {
	e, err := engine.New(engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	e.World().Spawn(0, components.Transform{X: 400, Y: 300}, components.Pivot{X: 0.5, Y: 0.5},
		components.Text{
			String: "Type something: ", Size: 48, Width: 700, Align: components.AlignCenter,
			Outline: 3, OutlineColor: 0x2060c0,
		})
	e.AddSystem("write", ecs.SystemFunc(write))
	if err := window.Show(e, window.Options{Title: "Typing"}); err != nil {
		log.Fatal(err)
	}
}
