package tiled_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine/tiled"
)

const cellar = `<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
	<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16">
		<image source="ground.png"/>
		<tile id="1" class="water"/>
	</tileset>
	<layer name="floor" width="3" height="1"><data encoding="csv">1,2,1</data></layer>
	<objectgroup name="things">
		<object name="chest" x="40" y="8"><properties><property name="gold" type="int" value="25"/></properties></object>
	</objectgroup>
</map>`

func ExampleLoad() {
	ground, err := os.ReadFile("../../examples/grove/assets/ground.png")
	if err != nil {
		log.Fatal(err)
	}
	files := fstest.MapFS{"cellar.tmx": {Data: []byte(cellar)}, "ground.png": {Data: ground}}
	w, err := ecs.NewWorld(ecs.Config{})
	if err != nil {
		log.Fatal(err)
	}

	level, err := tiled.Load(w, files, "cellar.tmx", 0)
	if err != nil {
		log.Fatal(err)
	}
	for o := range level.Objects() {
		fmt.Println(o.Name, "at", o.X, o.Y, "has", o.Properties.Int("gold"))
	}
	floor, _ := level.Layer("floor")
	for cell, tile := range w.TouchingTiles(components.Box{X: 20, Y: 4, W: 8, H: 8}, floor.Handle) {
		fmt.Println(cell, "is", level.Tile(tile).Class)
	}
	level.Unload(w)
	fmt.Println(w.Len(), "objects are left")
	// Output:
	// chest at 40 8 has 25
	// (1,0) is water
	// 0 objects are left
}
