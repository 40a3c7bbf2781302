package main

import (
	"example.com/maid/components"
)

// The game says these two all the time.
type (
	Handle    = components.Handle
	Transform = components.Transform
)

// The slots, and the pictures in them.
const (
	sprites components.Slot = iota
	rock
	sky
	stars
)

var pictures = [...]string{sprites: "sprites.png", rock: "rock.png", sky: "sky.png", stars: "stars.png"}

// The layers, from back to front.
const (
	backdrop components.Layer = iota
	actors
	walls
	effects
	display
	banners
)

// Velocity is in pixels a second.
type Velocity struct{ X, Y float32 }

// Enemy hurts the ship that it touches.
type Enemy struct {
	Health, Points int // a shot takes one health; with none, it cannot be shot
	Radius         float32
	Pull           float32 // toward the ship's height, or with Weaves toward Lane
	Lane           float32
	Weaves         bool
	Color          components.ARGB // of its sparks
}

// Gun fires at the ship.
type Gun struct{ Period, Wait, Spread float32 }

// The tags.
type (
	Shot     struct{}
	Gem      struct{}
	Fleeting struct{} // goes when it has faded
)

// A kit is the components of one kind of thing.
type kit = []any

func sprite(x, y, side int32, more ...any) kit {
	shown := components.Surface{Slot: sprites, Source: components.Rect{X: x, Y: y, W: side, H: side}}
	return append(kit{shown, components.Pivot{X: 0.5, Y: 0.5}, Velocity{}}, more...)
}

func fading(ms int32, to components.ARGB) components.Fade {
	return components.Fade{Timing: components.Timing{Duration: ms}, To: to}
}

func scaled(by float32) components.Vector { return components.Vector{X: by, Y: by, Z: 1} }

var (
	glow = components.Color{ARGB: components.White, Mode: components.ModeAdd}
	spin = components.LoopRotate{Loop: components.Loop{Period: 1400}, Axis: components.Vector{Z: 1}}

	ship    = sprite(0, 0, 64)
	spinner = sprite(64, 0, 64, spin,
		Enemy{Health: 1, Points: 50, Radius: 18, Pull: 7, Weaves: true, Color: 0xffff60d8})
	dart   = sprite(128, 0, 64, Enemy{Health: 1, Points: 80, Radius: 16, Pull: 1.6, Color: 0xffffb030})
	turret = sprite(192, 0, 64, spin, Gun{Period: 1.5},
		Enemy{Health: 4, Points: 150, Radius: 22, Color: 0xffff6040})
	carrier = sprite(256, 0, 64, Gun{Period: 1.7, Spread: 70},
		Enemy{Health: 16, Points: 500, Radius: 26, Pull: 2, Weaves: true, Color: 0xff80ff60})

	shot  = sprite(0, 64, 32, glow, Shot{})
	orb   = sprite(32, 64, 32, Enemy{Radius: 4})
	gem   = sprite(64, 64, 32, Gem{}, components.LoopScale{Loop: components.Loop{Period: 700}, To: scaled(1.35)})
	spark = sprite(128, 64, 32, glow, Fleeting{}, fading(550, 0x00ff3060))
	trail = sprite(128, 64, 32, Fleeting{}, fading(260, 0x004020ff),
		components.Color{ARGB: 0xff50c0ff, Mode: components.ModeAdd})
	blast = sprite(320, 0, 64, glow, Fleeting{}, fading(400, 0x00ff3060), components.SamplingClamped,
		components.Pose{Scale: scaled(0.3)}, components.Easing{Scale: components.EaseOutCubic},
		components.ScaleTo{Timing: components.Timing{Duration: 400}, To: scaled(2.2)})

	lives = kit{
		components.Fixed{}, Transform{X: 14, Y: 14},
		components.Surface{Slot: sprites, Source: components.Rect{X: 96, Y: 64, W: 32, H: 32}},
	}
	panel = kit{
		components.Fixed{}, Transform{X: width / 2, Y: height / 2}, components.Pivot{X: 0.5, Y: 0.5},
		components.Surface{Slot: sprites, Source: components.Rect{X: 384, W: 64, H: 64}},
		components.Panel{W: 640, H: 270, Left: 24, Top: 24, Right: 24, Bottom: 24},
		components.Color{ARGB: 0xf0ffffff},
	}
)
