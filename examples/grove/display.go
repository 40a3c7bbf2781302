package main

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

const (
	barWidth = 160
	shrink   = 12 // of the minimap
)

var (
	minimapAt = Transform{X: width - 140, Y: 12}
	// pauseArea is larger than its button, so that a finger finds it on a phone.
	pauseArea = image.Rect(width/2-50, 0, width/2+50, 90)
)

func label(text string, size int32) components.Text {
	return components.Text{String: text, Size: size, Outline: 2, OutlineColor: 0x101428}
}

// showDisplay draws the minimap, and so comes before any actor does.
func (g *Game) showDisplay(w *ecs.World) error {
	fixed, size := components.Fixed{}, image.Pt(int(g.Map.Bounds.W), int(g.Map.Bounds.H)).Div(shrink)
	w.Spawn(display, fixed, Transform{X: 12, Y: 12}, components.Rectangle(barWidth+8, 20).Rounded(6).Stroked(2))
	g.Bar = w.Spawn(display, fixed, Transform{X: 16, Y: 16}, components.Surface{}, components.Color{ARGB: 0xffe04848})
	g.Counter = w.Spawn(display, fixed, Transform{X: 12, Y: 36}, label("", 20))
	g.Notice = w.Spawn(display, fixed, Transform{X: width / 2, Y: height - 16}, byTheFeet, components.Unpaused{})
	w.Spawn(display, fixed, Transform{X: width / 2, Y: 6}, components.Pivot{X: 0.5}, label("II", 36))
	w.Spawn(display, fixed, minimapAt, components.Surface{Slot: minimapSlot})
	w.Spawn(display, fixed, minimapAt, components.Rectangle(float32(size.X), float32(size.Y)).Stroked(2))
	g.Marker = g.mark(w, Transform{}, 0xffff4040)
	g.tell(w, "Find the sparks. Arrows or a finger walk, K saves, L loads.")
	return w.DrawInto(minimapSlot, land.Range(), ecs.View{Area: g.Map.Bounds, Size: size})
}

func onMinimap(at Transform) Transform {
	return Transform{X: minimapAt.X + at.X/shrink, Y: minimapAt.Y + at.Y/shrink}
}

func (g *Game) mark(w *ecs.World, at Transform, c components.ARGB) Handle {
	return w.Spawn(display, components.Fixed{}, onMinimap(at), components.Circle(2.5), components.Color{ARGB: c})
}

func (g *Game) updateDisplay(w *ecs.World, hero Transform) {
	w.Surface.Edit(g.Bar).Source = components.Rect{W: barWidth * g.Health / fullHealth, H: 12}
	w.Text.Edit(g.Counter).String = fmt.Sprint(g.Sparks, " to find")
	w.Transform.Set(g.Marker, onMinimap(hero))
}

// tell shows a line for a while.
func (g *Game) tell(w *ecs.World, line string) {
	w.Text.Set(g.Notice, label(line, 22))
	w.Color.Set(g.Notice, components.Color{ARGB: components.White})
	w.Fade.Set(g.Notice, components.Fade{Timing: components.Timing{Delay: 3000, Duration: 500}, To: 0x00ffffff})
}
