package input

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
)

var (
	leftDown = []components.Event{{Kind: components.ButtonDown}}
	leftUp   = []components.Event{{Kind: components.ButtonUp}}
)

func TestAClickWithinOneTickCountsWhereItWasMade(t *testing.T) {
	s := NewState()
	s.Feed(0, append(components.Click(3, 4), components.Event{Kind: components.PointerMove, X: 50, Y: 60}))
	press, ok := s.Peek()
	require.True(t, ok)
	assert.Equal(t, Advance, press.Action)
	assert.True(t, press.Click)
	assert.Equal(t, image.Pt(3, 4), press.At)
	assert.Equal(t, image.Pt(50, 60), s.Pointer)
}

func TestAPressLapsesUnlessKept(t *testing.T) {
	s := NewState()
	s.Feed(0, components.Tap(components.KeyEnter))
	s.Feed(16, nil)
	assert.False(t, s.Take(Advance))

	s.Feed(33, components.Tap(components.KeyEnter))
	s.Keep()
	s.Feed(50, nil)
	assert.True(t, s.Take(Advance))
	assert.False(t, s.Take(Advance), "a press is used once")
}

func TestAPollSeesATapOnceAndOnlyWhileItIsFresh(t *testing.T) {
	s := NewState()
	s.Feed(0, components.Click(0, 0))
	s.Feed(50, nil)
	assert.True(t, s.PollButton(components.ButtonLeft, 100))
	assert.True(t, s.PollActions(100).Has(Advance), "polls of one tick agree")
	s.Feed(66, nil)
	assert.False(t, s.PollButton(components.ButtonLeft, 100))

	s.Feed(100, components.Click(0, 0))
	s.Feed(201, nil)
	assert.Zero(t, s.PollActions(100))
}

func TestWaitsAndPollsDoNotShareAPress(t *testing.T) {
	s := NewState()
	s.Feed(0, components.Click(0, 0))
	require.True(t, s.Take(Advance))
	assert.Zero(t, s.PollActions(100))

	s.Feed(16, components.Click(0, 0))
	require.NotZero(t, s.PollActions(100))
	assert.False(t, s.Take(Advance))
}

func TestAHeldKeyIsOnePress(t *testing.T) {
	s := NewState()
	down := []components.Event{{Kind: components.KeyDown, Key: components.KeyBackspace}}
	s.Feed(0, down)
	assert.True(t, s.TakeAny())
	s.Feed(5000, down)
	assert.False(t, s.TakeAny())
	assert.True(t, s.Holding(FastForward))
	s.Feed(5016, []components.Event{{Kind: components.KeyUp, Key: components.KeyBackspace}})
	assert.False(t, s.Holding(FastForward))
}

func TestClickOnRelease(t *testing.T) {
	s := NewState()
	s.ClickOnRelease = true
	s.Feed(0, leftDown)
	assert.False(t, s.Take(Advance))
	s.Feed(16, leftUp)
	assert.True(t, s.Take(Advance))

	s.Feed(33, leftDown)
	require.True(t, s.PollButton(components.ButtonLeft, 0))
	s.Feed(50, leftUp)
	assert.False(t, s.Take(Advance), "a menu took this click")
}

func TestMapping(t *testing.T) {
	s := NewState()
	s.MapKey(components.KeyZ, Advance)
	s.MapButton(components.ButtonRight, 7)
	s.Feed(0, slices.Concat(components.Tap(components.KeyZ), components.Tap(components.KeyArrowLeft), components.Tap(components.KeyX),
		[]components.Event{{Kind: components.ButtonDown, Button: components.ButtonRight}}))
	assert.Equal(t, Actions(1<<Advance|1<<Left|1<<7), s.PollActions(0))
}

func TestWheelAddsUpWithoutWrapping(t *testing.T) {
	s := NewState()
	turn := func(amount int32) { s.Feed(0, []components.Event{{Kind: components.WheelTurn, Wheel: amount}}) }
	turn(120)
	turn(-360)
	assert.EqualValues(t, -240, s.TakeWheel())
	assert.Zero(t, s.TakeWheel())

	turn(120)
	assert.False(t, s.TakeAny())
	assert.True(t, s.Take(WheelUp))
	assert.Zero(t, s.TakeWheel(), "a wait used the turn")

	turn(math.MaxInt32)
	turn(math.MaxInt32)
	assert.EqualValues(t, math.MaxInt32, s.TakeWheel())
}

func TestFlushKeepsWhatIsHeld(t *testing.T) {
	s := NewState()
	s.Feed(0, slices.Concat(components.Tap(components.KeyArrowUp), leftDown))
	s.Flush()
	assert.False(t, s.TakeAny())
	assert.Equal(t, Actions(1<<Advance), s.PollActions(100))
}
