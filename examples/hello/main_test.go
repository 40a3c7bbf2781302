package main

import (
	"testing"

	"example.com/maid/components"
	"example.com/maid/engine/enginetest"
)

func TestTheHeroWalksRight(t *testing.T) {
	e := newGame()
	e.Feed(components.Event{Kind: components.KeyDown, Key: components.KeyArrowRight})
	for range 30 {
		if err := e.Step(); err != nil {
			t.Fatal(err)
		}
	}
	enginetest.Golden(t, "testdata/right.png", e.Frame())
}
