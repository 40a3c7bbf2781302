package main

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

const (
	maxLives     = 5
	gemsPerPrize = 10
	lastScroll   = caveLength*tileSide - width - tileSide
)

// fly moves everything on by a tick, with the ship or without.
func (g *Game) fly(w *ecs.World) {
	g.scroll(w)
	if g.Screen == Flying {
		g.offerPause(w)
		g.steer(w)
		g.sendWave(w)
		g.collect(w)
		g.fight(w)
	}
	g.move(w)

	switch {
	case g.Screen == Flying && g.Lives == 0:
		g.end(w, "GAME OVER")
	case g.Screen == Flying && g.Scroll == lastScroll:
		g.addScore(w, 5000*g.Lives)
		g.end(w, "YOU GOT OUT")
	}
}

// progress goes from 0 to 1 along the cave.
func (g *Game) progress() float32 { return g.Scroll / lastScroll }

func (g *Game) speed() float32 { return 160 + float32(130*g.progress()) }

func (g *Game) scroll(w *ecs.World) {
	g.Scroll = min(g.Scroll+float32(g.speed()*w.Delta()), lastScroll)
	g.Shake = max(g.Shake-float32(40*w.Delta()), 0)
	w.Transform.Set(g.Camera, Transform{X: g.Scroll + width/2, Y: height/2 + g.roll(-g.Shake, g.Shake)})

	const skyWidth = 640
	w.Transform.Edit(g.Sky).X = -float32(int(g.Scroll/8) % skyWidth)
	w.Transform.Edit(g.Stars).X = -float32(int(g.Scroll/3) % skyWidth)
}

func (g *Game) steer(w *ecs.World) {
	x, y := steering(w.Input())
	ecs.ColumnOf[Velocity](w).Set(g.Ship, Velocity{g.speed() + float32(330*x), 330 * y})
	bank := components.Rotation{Axis: components.Vector{Z: 1}, Degrees: 12 * y}
	w.Pose.Set(g.Ship, components.Pose{Scale: scaled(1), Rotation: bank})

	at, _ := w.Transform.Get(g.Ship)
	if g.Cave.isRock(at) {
		g.hurt(w, at)
	}
	top, bottom := g.Cave.opening(at.X)
	at.X, at.Y = min(max(at.X, g.Scroll+30), g.Scroll+width-30), min(max(at.Y, top), bottom)
	w.Transform.Set(g.Ship, at)
	spawn(w, effects, trail, Transform{X: at.X - 20, Y: at.Y}, Velocity{-60, g.roll(-30, 30)})

	g.Safe -= w.Delta()
	if g.Safe <= 0 {
		w.LoopColor.Remove(g.Ship)
	}
	g.Reload -= w.Delta()
	if g.Reload <= 0 && fires(w.Input()) {
		g.Reload = 0.15
		g.sound(w, "shot.wav", at.X)
		guns := min(1+g.Gems/gemsPerPrize, 4)
		for i := range guns {
			side := float32(2*i - guns + 1)
			spawn(w, actors, shot, Transform{X: at.X + 24, Y: at.Y + float32(6*side)}, Velocity{1000, 24 * side})
		}
	}
}

// sendWave puts enemies beyond the right edge, more and more often.
func (g *Game) sendWave(w *ecs.World) {
	if g.Scroll < g.NextWave {
		return
	}
	g.NextWave = g.Scroll + 300 - float32(130*g.progress())
	x := g.Scroll + width + 50
	top, bottom := g.Cave.opening(x)
	lane := g.roll(top+70, bottom-70)
	send := func(k kit, x, y, speed float32) {
		h := spawn(w, actors, k, Transform{X: x, Y: y}, Velocity{X: speed})
		ecs.ColumnOf[Enemy](w).Edit(h).Lane = lane
	}
	switch kind := g.roll(0, 2.6+float32(2*min(g.progress(), 0.6))); {
	case kind < 1.2:
		for i := range 5 {
			send(spinner, x+float32(55*i), lane+float32(25*i-50), -70)
		}
	case kind < 2.1:
		for i := range 3 {
			send(dart, x+float32(90*i), g.roll(top+30, bottom-30), -230)
		}
	case kind < 2.55:
		send(turret, x, bottom-8, 0)
	case kind < 3:
		send(turret, x, top+8, 0)
	default:
		send(carrier, x, lane+50, g.speed()-80)
	}
}

func (g *Game) fight(w *ecs.World) {
	ship, _ := w.Transform.Get(g.Ship)
	ecs.Each3(w, func(h Handle, e *Enemy, at *Transform, v *Velocity) {
		goal := ship.Y
		if e.Weaves {
			goal = e.Lane
		}
		v.Y += float32(e.Pull * (goal - at.Y) * w.Delta())
		if distance(*at, ship) < e.Radius+10 {
			g.hurt(w, ship)
		}
		if e.Health > 0 && at.X < g.Scroll+width {
			g.takeShots(w, h, e, *at)
		} else if e.Health == 0 && g.Cave.isRock(*at) {
			w.Erase(h)
		}
	})
	ecs.Each2(w, func(_ Handle, gun *Gun, at *Transform) {
		gun.Wait -= w.Delta()
		if gun.Wait > 0 || at.X > g.Scroll+width-40 || at.X < ship.X+120 {
			return
		}
		gun.Wait = gun.Period
		v := toward(*at, ship, 250)
		v.X += g.speed()
		spawn(w, actors, orb, *at, v)
		if gun.Spread > 0 {
			spawn(w, actors, orb, *at, Velocity{v.X, v.Y - gun.Spread})
			spawn(w, actors, orb, *at, Velocity{v.X, v.Y + gun.Spread})
		}
	})
}

func (g *Game) takeShots(w *ecs.World, enemy Handle, e *Enemy, at Transform) {
	ecs.Each2(w, func(h Handle, _ *Shot, hit *Transform) {
		if e.Health > 0 && distance(at, *hit) < e.Radius+8 {
			e.Health--
			w.Erase(h)
			g.scatter(w, *hit, 3, components.White)
		}
	})
	if e.Health > 0 {
		return
	}
	w.Erase(enemy)
	g.addScore(w, e.Points)
	g.explode(w, at, e.Color, "boom.wav", float32(3+e.Points/60))
	for range int(g.roll(0.4, 1.4) + float32(e.Points/200)) {
		spawn(w, actors, gem, at, Velocity{g.roll(0, 90), g.roll(-25, 25)})
	}
}

// collect draws gems to the ship. Every few of them earn a gun, and then a life.
func (g *Game) collect(w *ecs.World) {
	ship, _ := w.Transform.Get(g.Ship)
	ecs.Each3(w, func(h Handle, _ *Gem, at *Transform, v *Velocity) {
		switch far := distance(*at, ship); {
		case far > 130:
			return
		case far > 28:
			*v = toward(*at, ship, 650)
			return
		}
		w.Erase(h)
		g.addScore(w, 25)
		g.Gems++
		if g.Gems%gemsPerPrize != 0 {
			g.sound(w, "gem.wav", at.X)
			return
		}
		g.explode(w, ship, 0xffffe860, "power.wav", 0)
		if g.Gems%(4*gemsPerPrize) == 0 {
			g.Lives = min(g.Lives+1, maxLives)
			g.showLives(w)
		}
	})
}

func (g *Game) hurt(w *ecs.World, at Transform) {
	if g.Safe > 0 {
		return
	}
	g.Safe = 2.5
	g.Lives--
	g.showLives(w)
	g.explode(w, at, 0xff70e0ff, "hurt.wav", 20)
	w.LoopColor.Set(g.Ship, components.LoopColor{Loop: components.Loop{Period: 200}, To: 0x30ff6060})
}

func (g *Game) explode(w *ecs.World, at Transform, color components.ARGB, sound string, shake float32) {
	g.Shake = max(g.Shake, shake)
	g.sound(w, sound, at.X)
	g.scatter(w, at, 24+4*int(shake), color)
	w.Color.Set(spawn(w, effects, blast, at, Velocity{}), components.Color{ARGB: color, Mode: components.ModeAdd})
}

func (g *Game) scatter(w *ecs.World, at Transform, sparks int, color components.ARGB) {
	for range sparks {
		v := toward(Transform{}, Transform{X: g.roll(-1, 1), Y: g.roll(-1, 1)}, g.roll(40, 320))
		w.Color.Set(spawn(w, effects, spark, at, v), components.Color{ARGB: color, Mode: components.ModeAdd})
	}
}

// move applies velocities, and erases what is spent or out of sight.
func (g *Game) move(w *ecs.World) {
	dt := w.Delta()
	ecs.Each2(w, func(h Handle, at *Transform, v *Velocity) {
		at.X += float32(v.X * dt)
		at.Y += float32(v.Y * dt)
		if at.X < g.Scroll-64 || at.X > g.Scroll+2*width {
			w.Erase(h)
		}
	})
	ecs.Each2(w, func(h Handle, _ *Shot, at *Transform) {
		if g.Cave.isRock(*at) {
			g.scatter(w, *at, 2, 0xff9060ff)
			w.Erase(h)
		} else if at.X > g.Scroll+width {
			w.Erase(h)
		}
	})
	ecs.Each(w, func(h Handle, _ *Fleeting) {
		if !w.Fade.Has(h) {
			w.Erase(h)
		}
	})
}

func distance(a, b Transform) float32 {
	x, y := b.X-a.X, b.Y-a.Y
	return float32(math.Sqrt(float64(float32(x*x) + float32(y*y))))
}

// toward returns a velocity of some speed from one place to another.
func toward(from, to Transform, speed float32) Velocity {
	scale := speed / max(distance(from, to), 0.01)
	return Velocity{float32((to.X - from.X) * scale), float32((to.Y - from.Y) * scale)}
}
