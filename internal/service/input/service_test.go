package input

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/clock"
)

// desk is a service with a clock of its own.
type desk struct{ *Service }

func newDesk() desk { return desk{New(new(State), new(world.Input), new(clock.Clock), Config{})} }

func (d desk) feed(now components.Millis, events []components.Event) {
	d.clock.Now = now
	d.input.Begin(events)
	d.Begin()
}

var (
	leftDown = []components.Event{{Kind: components.ButtonDown}}
	leftUp   = []components.Event{{Kind: components.ButtonUp}}
)

func TestAClickWithinOneTickCountsWhereItWasMade(t *testing.T) {
	s := newDesk()
	s.feed(0, append(components.Click(3, 4), components.Event{Kind: components.PointerMove, X: 50, Y: 60}))
	press, ok := s.Peek()
	require.True(t, ok)
	assert.Equal(t, Advance, press.Action)
	assert.True(t, press.IsClick())
	assert.Equal(t, image.Pt(3, 4), press.At)
	assert.Equal(t, image.Pt(50, 60), s.Pointer())
}

func TestAPressLapsesUnlessKept(t *testing.T) {
	s := newDesk()
	s.feed(0, components.Tap(components.KeyEnter))
	s.feed(16, nil)
	assert.False(t, s.Take(Advance))

	s.feed(33, components.Tap(components.KeyEnter))
	s.Keep()
	s.feed(50, nil)
	assert.True(t, s.Take(Advance))
	assert.False(t, s.Take(Advance), "a press is used once")
}

func TestAPollSeesATapOnceAndOnlyWhileItIsFresh(t *testing.T) {
	s := newDesk()
	s.feed(0, components.Click(0, 0))
	s.feed(50, nil)
	assert.NotZero(t, s.PollButtons(components.ButtonLeft, 1))
	assert.True(t, s.PollActions().Has(Advance), "polls of one tick agree")
	s.feed(66, nil)
	assert.Zero(t, s.PollButtons(components.ButtonLeft, 1))

	s.feed(100, components.Click(0, 0))
	s.feed(101+pollGrace, nil)
	assert.Zero(t, s.PollActions())
}

func TestWaitsAndPollsDoNotShareAPress(t *testing.T) {
	s := newDesk()
	s.feed(0, components.Click(0, 0))
	require.True(t, s.Take(Advance))
	assert.Zero(t, s.PollActions())

	s.feed(16, components.Click(0, 0))
	require.NotZero(t, s.PollActions())
	assert.False(t, s.Take(Advance))
}

func TestAHeldKeyIsOnePress(t *testing.T) {
	s := newDesk()
	down := []components.Event{{Kind: components.KeyDown, Key: components.KeyBackspace}}
	s.feed(0, down)
	assert.True(t, s.TakeAny())
	s.feed(5000, down)
	assert.False(t, s.TakeAny())
	assert.True(t, s.Holding(FastForward))
	s.feed(5016, []components.Event{{Kind: components.KeyUp, Key: components.KeyBackspace}})
	assert.False(t, s.Holding(FastForward))
}

func TestClickOnRelease(t *testing.T) {
	s := newDesk()
	s.config.ClickOnRelease = true
	s.feed(0, leftDown)
	assert.False(t, s.Take(Advance))
	s.feed(16, leftUp)
	assert.True(t, s.Take(Advance))

	s.feed(33, leftDown)
	require.NotZero(t, s.PollButtons(components.ButtonLeft, 1))
	s.feed(50, leftUp)
	assert.False(t, s.Take(Advance), "a menu took this click")
}

func TestMapping(t *testing.T) {
	s := newDesk()
	s.MapKey(components.KeyZ, Advance)
	s.MapButton(components.ButtonRight, 7)
	s.feed(0, slices.Concat(components.Tap(components.KeyZ), components.Tap(components.KeyArrowLeft),
		components.Tap(components.KeyX),
		[]components.Event{{Kind: components.ButtonDown, Button: components.ButtonRight}}))
	assert.Equal(t, Actions(1<<Advance|1<<Left|1<<7), s.PollActions())
}

func TestWheelAddsUpWithoutWrapping(t *testing.T) {
	s := newDesk()
	turn := func(amount int32) { s.feed(0, []components.Event{{Kind: components.WheelTurn, Wheel: amount}}) }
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
	s := newDesk()
	s.feed(0, slices.Concat(components.Tap(components.KeyArrowUp), leftDown))
	s.Flush()
	assert.False(t, s.TakeAny())
	assert.Equal(t, Actions(1<<Advance), s.PollActions())
}
