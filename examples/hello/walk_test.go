package main

import (
	"testing"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func TestWalk(t *testing.T) {
	w, err := ecs.NewWorld(ecs.Config{})
	if err != nil {
		t.Fatal(err)
	}
	hero := w.Spawn(0, Hero{Speed: 60})
	w.SetEvents(components.Tap(components.KeyArrowLeft))
	if err := walk(w); err != nil {
		t.Fatal(err)
	}
	if at, _ := w.Transform.Get(hero); at.X != -1 {
		t.Errorf("the hero is at %v, not at -1", at.X)
	}
}
