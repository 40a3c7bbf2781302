package engine_test

import (
	"image"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func pictureMinimap(w *ecs.World) {
	const ground, hud, minimap = components.Layer(0), components.Layer(9), components.Slot(10)
	level := components.NewTileMap(256, 256)
	for i := range level.Tiles {
		x, y := i%256-128, i/256-128
		level.Tiles[i] = components.Tile(1 + (x*x+y*y)/3000%2)
	}
	w.Spawn(ground, grass, level)
	view := ecs.View{Area: components.Rect{W: 4096, H: 4096}, Size: image.Pt(128, 128)}
	if err := w.DrawInto(minimap, ground.Range(), view); err != nil {
		log.Fatal(err)
	}
	w.Spawn(hud, components.Surface{Slot: minimap}, components.Transform{X: 266, Y: 6}, components.Fixed{})
}
