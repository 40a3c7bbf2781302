package main

import (
	"fmt"
	"math/rand/v2"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// Screen is what the game is doing.
type Screen uint8

// The screens.
const (
	Title Screen = iota
	Flying
	Paused
	Over
)

// Game is a resource, and so is in every snapshot, random numbers and all.
type Game struct {
	Screen Screen
	Random rand.PCG
	Best   int
	Flight
}

// Flight is what starts anew with each game.
type Flight struct {
	Cave               Cave
	Scroll, NextWave   float32 // the x of the view's left edge, and where that brings enemies
	Score, Lives, Gems int
	Reload, Safe       float32 // the seconds until the ship can fire, and be hurt
	Shake              float32 // in pixels
	HasPauseButton     bool

	Ship, Camera, Sky, Stars, Music, ScoreLabel, LifeIcons Handle
}

// Update runs one tick.
func (g *Game) Update(w *ecs.World) error {
	switch in := w.Input(); {
	case g.Screen != Flying && in.JustPressed(components.KeyQ):
		w.Quit()
	case g.Screen == Flying && pauses(in):
		g.pause(w, true)
	case g.Screen == Paused && (pauses(in) || confirms(in)):
		g.pause(w, false)
	case g.Screen != Flying && confirms(in):
		g.start(w)
	}
	if g.Screen != Paused {
		g.fly(w)
	}
	return nil
}

// dig makes a world with nothing in it but a new cave.
func (g *Game) dig(w *ecs.World) {
	w.EraseAll()
	g.Flight = Flight{}
	g.Cave.dig(rand.New(&g.Random))
	thrice := func() components.TileMap { return components.TileMap{Columns: 3, Tiles: []components.Tile{1, 1, 1}} }
	g.Sky = w.Spawn(backdrop, components.Fixed{}, components.Surface{Slot: sky}, thrice())
	g.Stars = w.Spawn(backdrop, components.Fixed{}, components.Surface{Slot: stars}, thrice())
	g.Camera = w.Spawn(backdrop, components.Focus{})
	g.Music = w.Spawn(backdrop, components.Sound{File: "music.wav", Loop: true, VolumeDB: -4})
	firstTile := components.Surface{Slot: rock, Source: components.Rect{W: tileSide, H: tileSide}}
	w.Spawn(walls, firstTile, g.Cave.tiles(), Transform{Y: -tileSide})
}

func (g *Game) showTitle(w *ecs.World) {
	g.dig(w)
	announce(w, "NEON CAVERN", "Arrows steer, Space fires, Escape pauses.\n"+
		"Or drag on the left, and hold on the right.\nGems earn you guns. Press Enter, or tap")
}

func (g *Game) start(w *ecs.World) {
	g.dig(w)
	g.Screen, g.Lives = Flying, 3
	g.Ship = spawn(w, actors, ship, Transform{X: 160, Y: height / 2}, Velocity{})
	g.LifeIcons = w.Spawn(display, lives...)
	g.ScoreLabel = w.Spawn(display, components.Fixed{}, Transform{X: width - 20, Y: 6}, components.Pivot{X: 1},
		components.Text{Size: 32, Bold: true, Outline: 3, OutlineColor: 0x0a0c24})
	g.showLives(w)
	g.addScore(w, 0)
}

func (g *Game) pause(w *ecs.World, paused bool) {
	w.Sound.Edit(g.Music).Paused = paused
	if !paused {
		g.Screen = Flying
		w.SetSpeed(1)
		w.EraseRange(banners.Range())
		return
	}
	g.Screen = Paused
	w.SetSpeed(0)
	announce(w, "PAUSED", "\nEscape or a tap goes on, Q quits.")
}

func (g *Game) end(w *ecs.World, heading string) {
	g.Screen, g.Best = Over, max(g.Best, g.Score)
	w.Erase(g.Ship)
	announce(w, heading, fmt.Sprintf("You scored %d.\nThe best is %d.\nPress Enter, or tap", g.Score, g.Best))
}

func announce(w *ecs.World, heading, lines string) {
	parent, centred := components.Parent{Handle: w.Spawn(banners, panel...)}, components.Pivot{X: 0.5}
	w.Spawn(banners, parent, centred, Transform{Y: -112}, components.Text{
		String: heading, Size: 64, Bold: true, Color: 0xffffe8fc, Outline: 3, OutlineColor: 0xe030b0,
	})
	w.Spawn(banners, parent, centred, Transform{Y: -8},
		components.Text{String: lines, Size: 26, Color: 0xffb0e0ff, Align: components.AlignCenter})
}

func (g *Game) addScore(w *ecs.World, points int) {
	g.Score += points
	w.Text.Edit(g.ScoreLabel).String = fmt.Sprintf("%06d", g.Score)
}

func (g *Game) showLives(w *ecs.World) {
	icons := components.NewTileMap(maxLives, 1)
	for i := range g.Lives {
		icons.Set(i, 0, 1)
	}
	w.TileMap.Set(g.LifeIcons, icons)
}

// roll returns a random number from low to high. Here and elsewhere, float32 around
// a product keeps it from fusing with a sum, which some processors round otherwise.
func (g *Game) roll(low, high float32) float32 {
	return low + float32((high-low)*rand.New(&g.Random).Float32())
}

func spawn(w *ecs.World, layer components.Layer, k kit, at Transform, v Velocity) Handle {
	h := w.Spawn(layer, k...)
	w.Transform.Set(h, at)
	ecs.ColumnOf[Velocity](w).Set(h, v)
	return h
}

// sound plays a file from the side of the view that some x is on.
func (g *Game) sound(w *ecs.World, file string, x float32) {
	w.Sound.Set(w.Spawn(backdrop), components.Sound{File: file, Pan: (x-g.Scroll)/width - 0.5})
}
