package ecs_test

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/systems"
)

// tile is the first of the four squares in a world from withSheet.
var tile = components.Surface{Slot: 1, Source: components.Rect{W: 10, H: 10}}

func withSheet() *ecs.World {
	w, err := ecs.NewWorld(ecs.Config{Size: image.Pt(200, 100)})
	if err == nil {
		err = w.SetImage(tile.Slot, image.NewGray(image.Rect(0, 0, 20, 20)), components.NoColorkey)
	}
	if err != nil {
		panic(err)
	}
	return w
}

func ExampleWorld_Bounds() {
	w := withSheet()
	w.Draw(1, tile, 50, 50)
	w.Pivot.Set(1, components.Pivot{X: 0.5, Y: 1}) // it stands on its position
	w.Flip.Set(1, components.Flip{X: true})
	fmt.Println(w.Bounds(1))

	w.Draw(2, tile, 20, 0)
	w.Parent.Set(2, components.Parent{Handle: 1})
	fmt.Println(w.Bounds(2))

	w.Clip.Set(1, components.Clip{W: 75, H: 100})
	fmt.Println(w.Bounds(2))
	// Output:
	// (45,40)-(55,50)
	// (70,50)-(80,60)
	// (70,50)-(75,60)
}

func ExampleWorld_Unproject() {
	w := withSheet()
	w.Draw(1, tile, 1000, 1000)
	w.Focus.Set(1, components.Focus{Zoom: 2})
	w.Sampling.Set(1, components.SamplingNearest)
	w.Draw(2, tile, 0, 0)
	w.Fixed.Set(2, components.Fixed{})
	fmt.Println(w.Bounds(1), w.Bounds(2))
	fmt.Println(w.Unproject(image.Pt(120, 50)))
	// Output:
	// (100,50)-(120,70) (0,0)-(10,10)
	// {1010 1000 0}
}

func ExampleWorld_Pick() {
	w := withSheet()
	w.Draw(1, tile, 10, 10)
	w.Panel.Set(1, components.Panel{W: 80, H: 30, Left: 3, Top: 3, Right: 3, Bottom: 3})
	fmt.Println(w.Pick(image.Pt(85, 35)))
	// Output: 1 true
}

func ExampleWorld_Overlapping() {
	const walls, hero = 1, 2
	w, level := withSheet(), components.NewTileMap(100, 100)
	level.Set(3, 0, 1)
	w.Draw(walls, tile, 0, 0)
	w.TileMap.Set(walls, level)
	for _, x := range []float32{20, 21} {
		w.Draw(hero, tile, x, 0)
		for h := range w.Overlapping(w.Bounds(hero)) {
			if h == walls {
				fmt.Println("a wall at", x)
			}
		}
	}
	// Output: a wall at 21
}

func ExampleColumn_Start() {
	w := withSheet()
	w.Draw(1, tile, 0, 0)
	w.Easing.Set(1, components.Easing{Translation: components.EaseOut})
	slide := components.TranslateTo{Timing: components.Timing{Duration: 200}, To: components.Vector{X: 100}}
	w.TranslateTo.Start(1, slide)
	for now := components.Millis(0); now <= 200; now += 100 {
		w.SetNow(now)
		if now == 100 {
			w.Fade.Start(1, components.Fade{Timing: components.Timing{Duration: 500}})
		}
		if err := new(systems.Animate).Update(w); err != nil {
			panic(err)
		}
		fmt.Println(w.Bounds(1).Min.X)
	}
	// Output:
	// 0
	// 75
	// 100
}

func ExampleColumn_Ended() {
	w := withSheet()
	w.Draw(1, tile, 0, 0)
	w.Fade.Start(1, components.Fade{Timing: components.Timing{Duration: 100}})
	for now := components.Millis(0); w.Len() > 0; now += 50 {
		w.SetNow(now)
		if err := new(systems.Animate).Update(w); err != nil {
			panic(err)
		}
		for h := range w.Fade.Ended() {
			fmt.Println(h, "has faded at", now)
			w.Erase(h)
		}
	}
	// Output: 1 has faded at 100
}
