package main

import (
	"math"
	"math/rand/v2"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

const (
	heroSpeed, slimeSpeed = 150, 55 // in pixels a second
	slimesSight           = 150
	fullTilt              = 50 // how far a finger moves from where it came down, to walk at full speed
)

func (g *Game) play(w *ecs.World) error {
	if g.Menu != 0 {
		return nil
	}
	x, y := steering(w.Input())
	hero := w.Transform.Edit(g.Hero)
	g.walk(w, hero, x, y, heroSpeed)
	at := *hero
	g.dress(w, x, y)
	g.moveSlimes(w, at)
	g.meet(w)
	g.updateDisplay(w, at)
	switch {
	case g.Health <= 0:
		g.openMenu(w, "The slimes have won")
	case g.Sparks == 0:
		g.openMenu(w, "You have found them all")
	}
	return nil
}

// steering returns the way that the player wants to go.
func steering(in ecs.Input) (x, y float32) {
	if x, y = in.Axis(components.AxisLeftX), in.Axis(components.AxisLeftY); length(x, y) < 0.2 {
		x, y = 0, 0
	}
	for _, t := range in.Touches() {
		moved := t.At.Sub(t.Start)
		x, y = float32(moved.X)/fullTilt, float32(moved.Y)/fullTilt
	}
	held := func(keys ...components.Control) float32 {
		if in.Held(keys...) {
			return 1
		}
		return 0
	}
	return x + held(components.KeyArrowRight, components.KeyD) - held(components.KeyArrowLeft, components.KeyA),
		y + held(components.KeyArrowDown, components.KeyS) - held(components.KeyArrowUp, components.KeyW)
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(float32(x*x) + float32(y*y)))) }

// walk takes each axis by itself, so that a walker slides along what is in its way.
func (g *Game) walk(w *ecs.World, at *Transform, x, y, speed float32) {
	step := speed * w.Delta() / max(length(x, y), 1)
	if next := at.X + float32(x*step); g.isFree(w, next, at.Y) {
		at.X = next
	}
	if next := at.Y + float32(y*step); g.isFree(w, at.X, next) {
		at.Y = next
	}
}

func (g *Game) isFree(w *ecs.World, x, y float32) bool {
	feet := components.Box{X: x - 8, Y: y - 8, W: 16, H: 8}
	for range w.TouchingBox(feet, solids) {
		return false
	}
	for range w.TouchingTiles(feet, g.Water) {
		return false
	}
	return true
}

func (g *Game) dress(w *ecs.World, x, y float32) {
	if x != 0 {
		w.Flip.Set(g.Hero, components.Flip{X: x < 0})
	}
	if x == 0 && y == 0 {
		w.LoopCells.Remove(g.Hero)
	} else if !w.LoopCells.Has(g.Hero) {
		w.LoopCells.Set(g.Hero, steps(140))
	}
}

func (g *Game) moveSlimes(w *ecs.World, hero Transform) {
	random := rand.New(&g.Random)
	ecs.Each2(w, func(_ Handle, s *Slime, at *Transform) {
		if s.Seconds -= w.Delta(); s.Seconds <= 0 {
			*s = Slime{float32(random.IntN(3) - 1), float32(random.IntN(3) - 1), float32(1 + random.IntN(2))}
		}
		if x, y := hero.X-at.X, hero.Y-at.Y; length(x, y) < slimesSight && g.Safe <= 0 {
			s.X, s.Y = x, y
		}
		g.walk(w, at, s.X, s.Y, slimeSpeed)
	})
}

func (g *Game) meet(w *ecs.World) {
	if g.Safe -= w.Delta(); g.Safe <= 0 {
		w.LoopColor.Remove(g.Hero)
	}
	for h := range w.Touching(g.Hero, things) {
		if spark, is := ecs.ColumnOf[Spark](w).Get(h); is {
			g.Sparks--
			w.EraseTree(h)
			w.Erase(spark.OnMinimap)
			w.Spawn(display, components.Sound{Samples: chime, VolumeDB: -12})
		}
		if ecs.ColumnOf[Slime](w).Has(h) && g.Safe <= 0 {
			g.Health, g.Safe = g.Health-1, 1.5
			w.LoopColor.Set(g.Hero, components.LoopColor{Loop: components.Loop{Period: 200}, To: 0x40ffffff})
		}
	}
}

// chime is a square wave that rises and dies away.
var chime = func() components.Samples {
	samples := make([][2]int16, components.SampleRate/4)
	for i := range samples {
		level := int16((len(samples) - i) * (1 - i/(30-i/1200)%2*2))
		samples[i] = [2]int16{level, level}
	}
	return components.NewSamples(samples)
}()
