package input_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

func start(t *testing.T, script string) *scenetest.Scene {
	return scenetest.Start(t, script, nil, runner.Config{})
}

// eachTick runs some statements once in every tick.
func eachTick(statements string) string { return "again:;" + statements + ";sleep 1;jmp again" }

// announce is callbacks that say their own names.
func announce(names ...string) (script string) {
	for _, name := range names {
		script += ";" + name + `:;text 9 "` + name + `";ret`
	}
	return script
}

func keyDown(k components.Key) components.Event {
	return components.Event{Kind: components.KeyDown, Key: k}
}

func tilt(axis uint8, to int16) components.Event {
	return components.Event{Kind: components.AxisMove, Axis: axis, Tilt: to}
}

func TestAPolledMenuSeesATapShorterThanATick(t *testing.T) {
	s := start(t, "map-keyboard-scancode 1 0x2c;register-joy-callback 1 right;register-joy-callback 4 ok;"+
		eachTick("poll-joy-callback-input;dispatch-joy-callbacks")+announce("right", "ok")).Tick()
	s.Tick(append(components.Tap(components.KeyEnter), components.Tap(components.KeyZ)...)...)
	assert.Equal(t, "right ok", s.Until(300).Said())
}

func TestSteppedCallbacksCycleUntilTheActionChanges(t *testing.T) {
	const register = "register-stepped-joy-callback "
	s := start(t, "set-joy-callback-steps 2;"+
		register+"7 0 idle0;"+register+"7 1 idle1;"+register+"3 0 left0;"+register+"3 1 left1;"+
		eachTick("poll-joy-callback-input;dispatch-stepped-joy-callbacks")+
		announce("idle0", "idle1", "left0", "left1"))
	s.Until(20).Tick(keyDown(components.KeyArrowUp), keyDown(components.KeyArrowLeft)).Tick().Tick()
	assert.Equal(t, "idle0 idle1 idle0 left0 left1 left0", s.Said())
}

func TestNumbersOutOfRangeStopTheScript(t *testing.T) {
	for script, want := range map[string]string{
		"register-stepped-joy-callback 32 0 -1": "actions go from 0 to 31",
		"register-stepped-joy-callback 0 10 -1": "steps go from 0 to 9",
		"map-touch-gesture 0 8":                 "gestures go from 0 to 7",
	} {
		assert.ErrorContains(t, start(t, script).Step(nil), want)
	}
}

func TestPointerAndWheels(t *testing.T) {
	s := start(t, "sleep 1;get-cursor-virtual $x $y;get-mouse-button-state $b;"+
		"consume-mouse-wheel-delta $w;consume-mouse-hwheel-delta $h;"+
		"text 9 $x;text 9 $y;text 9 $b;text 9 $w;text 9 $h").Tick()
	s.Tick(append(components.Click(3, 4),
		components.Event{Kind: components.WheelTurn, Wheel: -120},
		components.Event{Kind: components.WheelTilt, Wheel: 240})...)
	assert.Equal(t, "3 4 1 -120 240", s.Said())
}

func TestAKeysStateTellsOfAPressOnce(t *testing.T) {
	s := start(t, eachTick("get-key-state $s 0x2c;text 9 $s")).Tick()
	s.Tick(keyDown(components.KeyZ)).Tick().Tick(components.Tap(components.KeyZ)[1])
	assert.Equal(t, "0 -32767 -32768 0 1", s.Tick(components.Tap(components.KeyZ)...).Said())
}

func TestAJoystickCountsFromItsFirstEvent(t *testing.T) {
	s := start(t, eachTick("get-joystick-button-count $n;read-joystick-buttons $b;"+
		"read-joystick-axes $p $x $y $y $y $y $y;text 9 $n;text 9 $b;text 9 $p;text 9 $x")).Tick()
	third := components.Event{Kind: components.ButtonDown, Button: components.ButtonJoystick + 2}
	assert.Equal(t, "0 0 0 0 32 4 1 1", s.Tick(tilt(0, 32767), third).Said())
}

func TestTheStickHoldsADirectionUnlessItIsIgnored(t *testing.T) {
	menu := "register-joy-callback 3 left;" +
		eachTick("poll-joy-callback-input;dispatch-joy-callbacks") + announce("left")
	for setUp, want := range map[string]string{"": "left left", "set-joystick-axes-ignored 1;": ""} {
		s := start(t, setUp+menu).Tick(tilt(0, -9000)).Tick(tilt(0, -20000)).Tick().Tick(tilt(0, 0))
		assert.Equal(t, want, s.Said())
	}
}

func TestNoFingerTouches(t *testing.T) {
	s := scenetest.Run(t, "mov $t 5;mov $x 5;get-touch-point $t $x $x $x $x;text 9 $t;text 9 $x;"+
		"mov $t 5;get-touch-points $t $x $x $x $x 4;text 9 $t")
	assert.Equal(t, "0 5 0", s.Said())
}

func TestThePointersPictureOutlastsTheCaches(t *testing.T) {
	red := gametest.Picture(picture.PNG, 3, 2, func(int, int) color.NRGBA { return color.NRGBA{R: 255, A: 255} })
	s := scenetest.Start(t, `set-cursor-resource "a.png";sleep 1;clear-cursor-resource`,
		scenetest.Files{"a.png": red}, runner.Config{}).Tick()
	before := s.Desktop().Pointer
	require.NotNil(t, before.Image)
	s.Script().Restored(nil)
	assert.Equal(t, before, s.Desktop().Pointer)
	assert.Nil(t, s.Tick().Desktop().Pointer.Image)
}
