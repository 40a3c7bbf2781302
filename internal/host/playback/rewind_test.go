package playback

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
)

// smear never clears, so that each frame depends on all before it.
const smear = `screen 60 40
set-present-clear 0
again:
random $x 50
draw 1 9 0 0 9 9 $x $x
color 1 0 40 $x
present
jmp again`

func TestRewindingShowsEachEarlierFrameAndPlaysOn(t *testing.T) {
	d, _ := play(t, smear, 60)
	hashes := []string{""}
	for range 200 {
		update(t, d, 1)
		hashes = append(hashes, d.Runner().Hash())
	}
	for ticks := 199; ticks >= 100; ticks-- {
		d.Rewind()
		update(t, d, 1)
		require.Equal(t, ticks, d.Runner().Ticks())
		require.Equal(t, hashes[ticks], d.Runner().Hash(), ticks)
	}
	update(t, d, 50)
	assert.Equal(t, hashes[150], d.Runner().Hash())

	d.StepBack()
	assert.Equal(t, 0, update(t, d, 5), "it is paused")
	assert.Equal(t, hashes[149], d.Runner().Hash())
	assert.Equal(t, 148, d.Runner().Recording().Last)

	d.goBack(1000)
	assert.Equal(t, hashes[1], d.Runner().Hash())
}

func TestRollingBackAPageDropsItsInput(t *testing.T) {
	d, _ := play(t, "again:\npage 0\nadd $n $n 1\ntext 0 $n\npause 0\njmp again", 60)
	var pages []string
	for range 4 {
		update(t, d, 40)
		pages = append(pages, d.Runner().Hash())
		require.NoError(t, d.Update(components.Tap(components.KeyEnter)))
	}
	update(t, d, 40)
	for page := 4; page >= 2; page-- {
		d.RollBack()
		assert.Equal(t, page, d.Runner().Pages())
		assert.Equal(t, pages[page-1], d.Runner().Hash())
	}
	update(t, d, 200)
	assert.Equal(t, 2, d.Runner().Pages())
	presses := 0
	for tick := range d.Runner().Ticks() {
		presses += len(d.Runner().Recording().Events(tick)) / 2
	}
	assert.Equal(t, 1, presses)
}

func TestAKeyThatWasDownThenComesUpAfterRewinding(t *testing.T) {
	d, _ := play(t, smear, 60)
	down := components.Event{Kind: components.KeyDown, Key: components.KeyZ}
	up := components.Event{Kind: components.KeyUp, Key: components.KeyZ}
	require.NoError(t, d.Update([]components.Event{down}))
	update(t, d, 5)
	require.NoError(t, d.Update([]components.Event{up}))
	d.goBack(3)
	update(t, d, 1)
	assert.Equal(t, []components.Event{up}, d.Runner().World().Events())
}

func TestFingersMovesAreMergedAndEndAfterRewinding(t *testing.T) {
	d, _ := play(t, smear, 60)
	finger := func(kind components.EventKind, n components.Finger, x int32) components.Event {
		return components.Event{Kind: kind, Finger: n, X: x}
	}
	const down, move, up = components.TouchDown, components.TouchMove, components.TouchUp
	require.NoError(t, d.Update([]components.Event{
		finger(down, 0, 1), finger(down, 1, 2), finger(move, 0, 3), finger(move, 1, 4), finger(move, 0, 5),
	}))
	assert.Equal(t, []components.Event{finger(down, 0, 1), finger(down, 1, 2), finger(move, 0, 5), finger(move, 1, 4)},
		d.Runner().World().Events())
	update(t, d, 5)
	require.NoError(t, d.Update([]components.Event{finger(up, 0, 5), finger(move, 1, 6)}))
	d.goBack(3)
	update(t, d, 1)
	assert.Equal(t, []components.Event{finger(up, 0, 5), finger(move, 1, 6)}, d.Runner().World().Events())
}
