package ecs_test

import (
	"fmt"

	"example.com/maid/components"
)

func ExampleInput_Touches() {
	w := emptyWorld()
	w.SetEvents([]components.Event{{Kind: components.TouchDown, Finger: 7, X: 10, Y: 20}})
	w.SetEvents([]components.Event{
		{Kind: components.TouchDown, Finger: 2, X: 300, Y: 200},
		{Kind: components.TouchUp, Finger: 2, X: 300, Y: 200},
		{Kind: components.TouchMove, Finger: 7, X: 40, Y: 25},
	})
	for _, t := range w.Input().Touches() {
		fmt.Println(t.Finger, t.Start, t.At, t.Began, t.Ended)
	}
	// Output:
	// 7 (10,20) (40,25) false false
	// 2 (300,200) (300,200) true true
}

func ExampleInput_Axis() {
	w := emptyWorld()
	w.SetEvents([]components.Event{
		{Kind: components.AxisMove, Axis: components.AxisRightTrigger, Tilt: 32767},
		{Kind: components.ButtonDown, Button: components.ButtonPadStart},
	})
	in := w.Input()
	fmt.Println(in.Axis(components.AxisRightTrigger), in.JustPressed(components.KeyF10, components.ButtonPadStart))
	// Output: 1 true
}
