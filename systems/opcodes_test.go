package systems

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func load(t *testing.T, script string) (*ecs.World, *Opcodes) {
	w, opcodes := newWorld(t, ecs.Config{MaxObjects: 2}), new(Opcodes)
	require.NoError(t, opcodes.Load(w, fstest.MapFS{"s.maid": {Data: []byte(script)}}, "s.maid"))
	return w, opcodes
}

func TestOpcodesEditTheWorldUntilTheScriptBlocks(t *testing.T) {
	w, opcodes := load(t, "draw 7 1 1 2 3 4 5 6\nsleep 30\ncolor 7 1 0x80 #102030")
	tick(t, w, 0, opcodes)
	shown, _ := w.Surface.Get(7)
	at, _ := w.Transform.Get(7)
	assert.Equal(t, components.Surface{Slot: square, Source: components.Rect{X: 1, Y: 2, W: 3, H: 4}}, shown)
	assert.Equal(t, components.Transform{X: 5, Y: 6}, at)

	tick(t, w, 29, opcodes)
	_, colored := w.Color.Get(7)
	assert.False(t, colored)
	tick(t, w, 30, opcodes)
	c, _ := w.Color.Get(7)
	assert.Equal(t, components.Color{ARGB: 0x80102030, Mode: components.ModeAdd}, c)
}

func TestOnlyAVisibleObjectIsArmed(t *testing.T) {
	w, opcodes := load(t, "fade 1 0 100 0 0\ndraw 1 1 0 0 0 0 0 0\ndraw 2 1 0 0 0 0 0 0\nfade 2 0 100 0 0")
	tick(t, w, 0, opcodes)
	_, early := w.Fade.Get(1)
	_, late := w.Fade.Get(2)
	assert.False(t, early)
	assert.True(t, late)
}

func TestOpcodesNameTheLineThatPassesALimit(t *testing.T) {
	w, opcodes := load(t, "position 1 0 0 0\nposition 2 0 0 0\nposition 3 0 0 0")
	assert.ErrorContains(t, opcodes.Update(w), "s.maid:3:1: object 3 would pass the limit of 2 objects")
}
