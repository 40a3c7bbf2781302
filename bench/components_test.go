package bench_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// libraryCase sets up a world, and returns its system.
type libraryCase struct {
	name  string
	setUp func(*ecs.World) ecs.SystemFunc
}

var films = os.DirFS("../internal/asset/mpeg/testdata")

// componentCases has a line for each component of the game layer, at two sizes.
func componentCases() (cases []libraryCase) {
	for _, count := range []int{1000, 50_000} {
		add := func(name string, setUp func(w *ecs.World, count int) ecs.SystemFunc) {
			cases = append(cases, libraryCase{
				fmt.Sprintf("%s-%d", name, count), func(w *ecs.World) ecs.SystemFunc { return setUp(w, count) },
			})
		}
		with := func(name string, value func(i int) any) {
			add(name, func(w *ecs.World, count int) ecs.SystemFunc { return spawnCrowd(w, count, value).move })
		}
		with("unsorted", func(int) any { return components.Transform{} })
		with("sort-by-y", func(int) any { return components.SortByY{} })
		with("depth", func(i int) any { return components.Depth(i * 7919 % 1000) })
		with("shape", func(i int) any { return components.Circle(float32(2 + i%3)) })
		with("multiply", func(int) any { return components.Color{ARGB: components.White, Mode: components.ModeMultiply} })
		add("parallax", parallaxCrowd)
		add("unpaused", unpausedCrowd)
		add("touching", touchingCrowd)
		add("draw-into", drawnCrowd)
		add("isometric-map", isometricMap)
	}
	for _, count := range []int{1, 50} {
		cases = append(cases, libraryCase{fmt.Sprint("movie-", count), func(w *ecs.World) ecs.SystemFunc { return movies(w, count) }})
	}
	return cases
}

// spawnCrowd is newCrowd in layer 0, with one more component for each member.
func spawnCrowd(w *ecs.World, count int, value func(i int) any) *crowd {
	c := emptyCrowd(w, 1)
	for i := range count {
		at := components.Transform{X: 800*c.random.Float32() - 4, Y: 600*c.random.Float32() - 4}
		c.members = append(c.members, w.Spawn(0, value(i), cell(0, 8), at, velocity{4*c.random.Float32() - 2, 4*c.random.Float32() - 2}))
	}
	return c
}

// scrolling makes the camera follow something that goes round.
func scrolling(w *ecs.World, then ecs.SystemFunc) ecs.SystemFunc {
	eye, tick := w.Spawn(1, components.Focus{}), 0.0
	return func(w *ecs.World) error {
		tick++
		w.Transform.Set(eye, components.Transform{X: float32(400 + 40*math.Sin(tick/20)), Y: float32(300 + 40*math.Cos(tick/20))})
		return then(w)
	}
}

func parallaxCrowd(w *ecs.World, count int) ecs.SystemFunc {
	return scrolling(w, spawnCrowd(w, count, func(i int) any { return components.Parallax{X: float32(i%4) / 4, Y: 1} }).move)
}

func unpausedCrowd(w *ecs.World, count int) ecs.SystemFunc {
	c := spawnCrowd(w, count, func(int) any { return components.Unpaused{} })
	for _, h := range c.members {
		w.LoopTranslate.Set(h, components.LoopTranslate{Loop: components.Loop{Period: 900}, To: components.Vector{X: 40}})
	}
	w.SetSpeed(0)
	return c.move
}

// touchingCrowd moves every member, and then asks what each touches. They lie equally dense at any count.
func touchingCrowd(w *ecs.World, count int) ecs.SystemFunc {
	c, spread := spawnCrowd(w, count, func(int) any { return components.Transform{} }), float32(math.Sqrt(float64(count)/1000))
	ecs.Each(w, func(_ components.Handle, at *components.Transform) { at.X, at.Y = at.X*spread, at.Y*spread })
	return func(w *ecs.World) error {
		ecs.Each2(w, func(_ components.Handle, at *components.Transform, v *velocity) {
			at.X, at.Y, v.X, v.Y = at.X+v.X, at.Y+v.Y, -v.X, -v.Y
		})
		for _, h := range c.members {
			for range w.Touching(h, 0) {
				c.next++
			}
		}
		return nil
	}
}

func drawnCrowd(w *ecs.World, count int) ecs.SystemFunc {
	c := spawnCrowd(w, count, func(int) any { return components.Transform{} })
	w.SetHidden(components.Layer(0).Range(), true)
	w.Spawn(1, components.Surface{Slot: 2})
	return func(w *ecs.World) error {
		_ = c.move(w)
		return w.DrawInto(2, components.Layer(0).Range(), ecs.View{Size: image.Pt(800, 600), Backdrop: 0xff000000})
	}
}

// isometricMap has a palette, and some hundred times count cells.
func isometricMap(w *ecs.World, count int) ecs.SystemFunc {
	setAtlas(w, 32, func(x, y float64) float64 { return 17 - math.Abs(x-16) - 2*math.Abs(y-24) })
	side, random := 10*int(math.Sqrt(float64(count))), rand.New(rand.NewPCG(1, 2))
	level := components.NewTileMap(side, side)
	level.Grid = components.Grid{Kind: components.GridIsometric, W: 32, H: 16}
	for n := range int32(64) {
		level.Palette = append(level.Palette, components.TileLook{Slot: atlasSlot, Source: cell(n, 32).Source, Flip: components.Flip{X: n%4 == 0}})
	}
	for i := range level.Tiles {
		level.Tiles[i] = components.Tile(1 + random.IntN(64))
	}
	w.Spawn(0, components.Surface{}, level, components.Pivot{X: 0.5, Y: 0.5})
	return scrolling(w, func(*ecs.World) error { return nil })
}

func movies(w *ecs.World, count int) ecs.SystemFunc {
	for i := range count {
		w.Spawn(0, components.Surface{Slot: components.Slot(1 + i)}, components.Movie{File: "small.mpg", Loop: true},
			components.Transform{X: float32(i % 10 * 80), Y: float32(i / 10 * 50)})
	}
	return func(*ecs.World) error { return nil }
}
