package main

import (
	"errors"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// The menu's buttons.
const (
	resume = iota
	save
	load
	restart
	nothing
)

var captions = [...]string{resume: "Go on", save: "Save", load: "Load", restart: "Start again"}

// command does what the player asks of the game as a whole.
func (g *Game) command(e *engine.Engine) error {
	w := e.World()
	if g.Saving {
		g.Saving = false
		g.tellOf(w, e.SaveErr(), "The game is saved here.")
	}
	switch g.asked(w) {
	case resume:
		g.closeMenu(w)
	case save:
		g.closeMenu(w)
		g.Saving = true
		return e.Save(1)
	case load:
		g.tellOf(w, e.Load(1), "")
	case restart:
		g.closeMenu(w)
		return g.start(w)
	}
	return nil
}

func (g *Game) tellOf(w *ecs.World, err error, success string) {
	switch {
	case errors.Is(err, engine.ErrEmptySlot):
		g.tell(w, "Nothing is saved yet.")
	case err != nil:
		g.tell(w, err.Error())
	default:
		g.tell(w, success)
	}
}

func (g *Game) asked(w *ecs.World) int {
	in := w.Input()
	pauses := in.JustPressed(components.KeyEscape, components.ButtonPadStart) ||
		slices.ContainsFunc(in.Touches(), func(t components.Touch) bool { return t.Began && t.At.In(pauseArea) })
	switch {
	case in.JustPressed(components.KeyK):
		return save
	case in.JustPressed(components.KeyL):
		return load
	case pauses && g.Menu == 0:
		g.openMenu(w, "Paused")
	case pauses:
		return resume
	case g.Menu != 0:
		return g.choose(w)
	}
	return nothing
}

func (g *Game) choose(w *ecs.World) int {
	in := w.Input()
	for _, t := range in.Touches() {
		if at := slices.IndexFunc(g.Buttons, func(h Handle) bool { return t.Began && t.At.In(w.Bounds(h)) }); at >= 0 {
			return at
		}
	}
	switch {
	case in.JustPressed(components.KeyEnter, components.ButtonPadSouth):
		return g.Chosen
	case in.JustPressed(components.KeyArrowDown, components.ButtonPadRightShoulder):
		g.light(w, g.Chosen+1)
	case in.JustPressed(components.KeyArrowUp, components.ButtonPadLeftShoulder):
		g.light(w, g.Chosen+len(captions)-1)
	}
	return nothing
}

func (g *Game) light(w *ecs.World, button int) {
	w.Color.Set(g.Buttons[g.Chosen], components.Color{ARGB: 0xff384070})
	g.Chosen = button % len(captions)
	w.Color.Set(g.Buttons[g.Chosen], components.Color{ARGB: 0xffb07828})
}

// openMenu stops the world's time. The menu is Unpaused, so it fades in all the same.
func (g *Game) openMenu(w *ecs.World, heading string) {
	w.SetSpeed(0)
	g.Menu = w.Spawn(menu, components.Fixed{}, components.Unpaused{}, components.Color{ARGB: 0x00ffffff},
		components.Fade{Timing: components.Timing{Duration: 300}, To: components.White})
	centred := components.Pivot{X: 0.5, Y: 0.5}
	w.Spawn(menu, Parent{Handle: g.Menu}, components.Surface{}, components.Color{ARGB: 0x90080a18})
	w.Spawn(menu, Parent{Handle: g.Menu}, Transform{X: width / 2, Y: 100}, centred, label(heading, 40))
	for i, caption := range captions {
		button := w.Spawn(menu, Parent{Handle: g.Menu}, Transform{X: width / 2, Y: float32(175 + 68*i)}, centred,
			components.Rectangle(260, 58).Rounded(14), components.Color{ARGB: 0xff384070})
		w.Spawn(menu, Parent{Handle: button}, centred, components.Text{String: caption, Size: 28})
		g.Buttons = append(g.Buttons, button)
	}
	g.light(w, resume)
}

func (g *Game) closeMenu(w *ecs.World) {
	if g.Menu != 0 {
		w.EraseTree(g.Menu)
	}
	w.SetSpeed(1)
	g.Menu, g.Buttons, g.Chosen = 0, nil, 0
}
