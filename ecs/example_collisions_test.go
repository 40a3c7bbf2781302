package ecs_test

import (
	"fmt"
	"slices"

	"example.com/maid/components"
)

func ExampleWorld_Touching() {
	const coins, actors components.Layer = 0, 1
	w := emptyWorld()
	for _, x := range []float32{0, 20, 40, 60} {
		w.Spawn(coins, components.Rectangle(8, 8), components.Transform{X: x})
	}
	hero := w.Spawn(actors, components.Rectangle(30, 30), components.Transform{X: 15})
	for coin := range w.Touching(hero, coins) {
		fmt.Println("picked up the coin at", w.Box(coin).X)
		w.Erase(coin)
	}
	// Output:
	// picked up the coin at 20
	// picked up the coin at 40
}

// The hero looks before each step, and stops at the wall.
func ExampleWorld_TouchingBox() {
	const walls, actors components.Layer = 0, 1
	w := emptyWorld()
	w.Spawn(walls, components.Rectangle(10, 100), components.Transform{X: 50})
	hero := w.Spawn(actors, components.Rectangle(10, 10))
	for range 100 {
		next := w.Box(hero)
		next.X += 5
		if len(slices.Collect(w.TouchingBox(next, walls))) == 0 {
			w.Transform.Edit(hero).X += 5
		}
	}
	fmt.Println(w.Box(hero))
	// Output: {40 0 10 10}
}

func ExampleWorld_TouchingTiles() {
	w := withSheet()
	level := w.Spawn(0, tile, components.TileMap{Columns: 4, Tiles: []components.Tile{1, 0, 3, 4}}) // each 10 wide
	for cell, t := range w.TouchingTiles(components.Box{X: 5, W: 20, H: 5}, level) {
		fmt.Println(cell, t)
	}
	// Output:
	// (0,0) 1
	// (2,0) 3
}
