package components_test

import (
	"fmt"
	"image"

	"example.com/maid/components"
)

func ExampleTouch() {
	t := components.Touch{Finger: 1, Start: image.Pt(200, 90), At: image.Pt(80, 95), Ended: true}
	if moved := t.At.Sub(t.Start); t.Ended && moved.X < -50 {
		fmt.Println("finger", t.Finger, "swiped left")
	}
	// Output: finger 1 swiped left
}
