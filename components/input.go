package components

// Event is one thing that the player did. A tick takes its events in order,
// and a press that is released within the same tick still counts.
type Event struct {
	Kind   EventKind
	Key    Key    // for KeyDown and KeyUp
	Button Button // for ButtonDown and ButtonUp
	X, Y   int32  // for PointerMove and touches: the new position, in canvas pixels
	Wheel  int32  // for WheelTurn and WheelTilt: 120 a notch, positive upward or to the right
	Axis   uint8  // for AxisMove: which axis of the joystick, such as [AxisLeftX]
	Tilt   int16  // for AxisMove: from -32767 to 32767, positive to the right or downward
	Rune   rune   // for TextInput
	Finger Finger // for TouchDown, TouchMove and TouchUp
}

// EventKind says which fields of an [Event] count.
type EventKind uint8

// The kinds of event. An Event with any other kind is ignored.
const (
	KeyDown EventKind = iota + 1
	KeyUp
	ButtonDown
	ButtonUp
	PointerMove
	WheelTurn
	WheelTilt // the wheel's sideways movement
	AxisMove
	TextInput // a character was typed
	TouchDown
	TouchMove
	TouchUp
)

// Key is a key's place on the keyboard, as a DirectInput scan code. Each key
// that a window can report has a constant, named for what it bears on a US keyboard.
type Key uint8

// The keys that games usually give an action.
const (
	KeyEscape     Key = 0x01
	KeyBackspace  Key = 0x0e
	KeyEnter      Key = 0x1c
	KeyLeftCtrl   Key = 0x1d
	KeyZ          Key = 0x2c
	KeyX          Key = 0x2d
	KeyC          Key = 0x2e
	KeySpace      Key = 0x39
	KeyArrowUp    Key = 0xc8
	KeyPageUp     Key = 0xc9
	KeyArrowLeft  Key = 0xcb
	KeyArrowRight Key = 0xcd
	KeyArrowDown  Key = 0xd0
	KeyPageDown   Key = 0xd1
)

// Button is a button of the mouse or of a joystick.
type Button uint8

// The buttons. A joystick's button n, from 0 to 31, is ButtonJoystick + n.
const (
	ButtonLeft     Button = 0
	ButtonRight    Button = 1
	ButtonJoystick Button = 32
)

// Click returns the events of a left click at a point of the canvas.
func Click(x, y int32) []Event {
	return []Event{
		{Kind: PointerMove, X: x, Y: y},
		{Kind: ButtonDown, Button: ButtonLeft},
		{Kind: ButtonUp, Button: ButtonLeft},
	}
}

// Tap returns the events of pressing and releasing a key.
func Tap(k Key) []Event {
	return []Event{{Kind: KeyDown, Key: k}, {Kind: KeyUp, Key: k}}
}
