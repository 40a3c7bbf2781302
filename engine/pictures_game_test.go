package engine_test

import (
	"image"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine/tiled"
)

// These are examples of docs/placing.md too.

func pictureGrid(w *ecs.World) {
	level := components.NewTileMap(9, 9)
	level.Grid = components.Grid{Kind: components.GridIsometric, W: 40, H: 14}
	level.Palette = []components.TileLook{
		{Slot: grass.Slot, Source: grass.Source, X: 12},
		{Slot: cat.Slot, Source: components.Rect{W: 120, H: 120}, W: 40, H: 40, Flip: components.Flip{X: true}},
	}
	for i := range level.Tiles {
		level.Tiles[i] = components.Tile(1 + i%19/18)
	}
	w.Spawn(0, components.Surface{}, level, components.Transform{X: 20, Y: 10})
}

func pictureTiled(w *ecs.World) {
	level, err := tiled.Load(w, files, "grove.tmx", 0)
	if err != nil {
		log.Fatal(err)
	}
	for o := range level.Objects() {
		if o.Class == "hero" {
			w.Spawn(1, stone, components.Transform{X: o.X, Y: o.Y}, components.Focus{Bounds: level.Bounds})
		}
	}
}

func pictureParallax(w *ecs.World) {
	for row, share := range []float32{0, 0.5, 1} {
		at := components.Transform{X: 300, Y: 20 + 40*float32(row)}
		w.Spawn(0, stone, at, components.Parallax{X: share, Y: 1})
	}
	w.Spawn(0, components.Focus{}, components.Transform{X: 400, Y: 70}) // 200 to the right of the centre
}

func pictureShapes(w *ecs.World) {
	for i, shape := range []components.Shape{
		components.Line(-25, 25, 25, -25, 6),
		components.Rectangle(56, 80).Rounded(12),
		components.Circle(30).Stroked(4),
		components.Polygon(components.Vector{Y: -30}, components.Vector{X: 30, Y: 30}, components.Vector{X: -30, Y: 20}),
		components.Circle(40).Softened(40),
	} {
		w.Spawn(0, shape, components.Color{ARGB: 0xffffc040},
			components.Transform{X: 40 + 80*float32(i), Y: 70}, components.Pivot{X: 0.5, Y: 0.5})
	}
}

func pictureTouching(w *ecs.World) {
	const walls, actors components.Layer = 0, 1
	for i := range 100 {
		w.Spawn(walls, stone, components.Transform{X: 2 + 20*float32(i%20), Y: 22 + 20*float32(i/20)})
	}
	beam := w.Spawn(actors, components.Rectangle(300, 4), components.Transform{X: 50, Y: 30},
		components.Pose{Rotation: components.Rotation{Degrees: 15}})
	for wall := range w.Touching(beam, walls) {
		w.Color.Set(wall, components.Color{ARGB: 0xffff6060})
	}
}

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

func pictureLight(w *ecs.World) {
	const lights, night, lightMap = components.Layer(1), components.Layer(2), components.Slot(10)
	w.SetHidden(lights.Range(), true)
	for i, c := range []components.ARGB{0xffffe0a0, 0xff4060ff} {
		w.Spawn(lights, components.Circle(90).Softened(90), components.Transform{X: 150 + 100*float32(i), Y: 70},
			components.Color{ARGB: c, Mode: components.ModeAdd})
	}
	if err := w.DrawInto(lightMap, lights.Range(), ecs.View{Backdrop: 0xff202040}); err != nil {
		log.Fatal(err)
	}
	w.Spawn(night, components.Surface{Slot: lightMap}, components.Fixed{},
		components.Color{ARGB: components.White, Mode: components.ModeMultiply})
}

func pictureBlur(w *ecs.World) {
	const game, menu, blurred = components.Layer(0), components.Layer(9), components.Slot(10)
	w.Spawn(game, cat, components.Transform{X: 140, Y: 10})
	view := ecs.View{Backdrop: 0xff000000, Blur: ecs.Blur{Length: 12}}
	if err := w.DrawInto(blurred, game.Range(), view); err != nil {
		log.Fatal(err)
	}
	w.Spawn(menu, components.Surface{Slot: blurred}, components.Fixed{})
}

func pictureTransition(w *ecs.World) {
	const field, cave, curtain components.Layer = 0, 1, 2
	w.Spawn(field, grass, components.Panel{W: 400, H: 140})
	w.Spawn(cave, stone, components.Panel{W: 400, H: 140})
	_, err := w.StartTransition(curtain, ecs.Transition{
		Timing: components.Timing{Duration: 1000}, Old: field.Range(), New: cave.Range(),
		From: ecs.SideLeft, Strip: 40, Staggered: true,
	})
	if err != nil {
		log.Fatal(err)
	}
}
