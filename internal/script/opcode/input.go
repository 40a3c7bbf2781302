package opcode

// Opcodes that ask about the keyboard, the mouse and the joystick.
const (
	// Keys, buttons and the pointer.
	SetActionCount    Code = 0xfe
	MapKey            Code = 0x10c
	MapMouseButton    Code = 0x10b
	MapJoystickButton Code = 0x107
	GetMouseButtons   Code = 0x108
	GetPointer        Code = 0x109
	MovePointer       Code = 0x10a
	TakeWheel         Code = 0x10d
	SetPointerImage   Code = 0x86
	ClearPointerImage Code = 0x87
	GetKeyState       Code = 0x10e
	EditName          Code = 0x144
	DisableSystemKeys Code = 0x10f
	TakeSidewaysWheel Code = 0x2e5

	// The joystick.
	CountJoystickButtons Code = 0x106
	GetJoystickButtons   Code = 0x2fb
	GetJoystickAxes      Code = 0x2f9
	IgnoreJoystickAxes   Code = 0x2fa

	// Touch.
	SetTouchInput Code = 0x308
	GetTouch      Code = 0x2fc
	GetTouches    Code = 0x2fd
	MapGesture    Code = 0x30a

	// Polled menus.
	SetMouseCallback   Code = 0xcc
	RunMouseCallback   Code = 0xcd
	SetActionCallback  Code = 0xfb
	PollActions        Code = 0xff
	RunActionCallback  Code = 0x100
	SetSteppedCallback Code = 0x102
	SetCallbackSteps   Code = 0x103
	RunSteppedCallback Code = 0x104
)

const noTouch = "A finger reaches scripts as the mouse"

var inputDescriptions = []description{
	// Keys, buttons and the pointer.
	{code: SetActionCount, operands: "count", status: Implemented,
		summary: "Sets the number of actions that menus dispatch, 0 to 31; at first 7."},
	{code: MapKey, operands: "action key", status: Implemented,
		summary: "Makes the key with a DirectInput scan code give an action."},
	{code: MapMouseButton, operands: "slot button", status: Implemented,
		summary: "Makes a mouse button (0 left, 1 right) give the action slot + 4."},
	{code: MapJoystickButton, operands: "slot button", status: Implemented,
		summary: "Makes a joystick button, 0 to 31, give the action slot + 4."},
	{code: GetMouseButtons, operands: ">buttons", status: Implemented,
		summary: "Gives the mouse buttons that are held: 1 left, 2 right.",
		note:    "A click that fell between two reads shows in the second."},
	{code: GetPointer, operands: ">x >y", status: Implemented,
		summary: "Gives the pointer's position in canvas pixels."},
	{code: MovePointer, operands: "to:Point", status: Implemented,
		summary: "Moves the pointer.",
		note: "Scripts and clicks see it there until the mouse moves; the desktop's arrow stays " +
			"where it is."},
	{code: TakeWheel, operands: ">amount", status: Implemented,
		summary: "Gives the wheel's movement since the last read: 120 a notch, positive upward."},
	{code: SetPointerImage, operands: "#image", status: Implemented,
		summary: "Gives the pointer a picture: a Windows cursor file or an image.",
		note:    "It shows in the window, and is no part of a frame."},
	{code: ClearPointerImage, status: Implemented,
		summary: "Gives the pointer its usual picture."},
	{code: GetKeyState, operands: ">state key", status: Implemented,
		summary: "Gives -32768 while the key with a scan code is down, else 0. " +
			"Bit 0 says that it was pressed since the last read."},
	{code: EditName, operands: ">result $initial", status: Implemented,
		summary: "Lets the player type a name. Cancelling leaves the result as it was.",
		note:    "Without a window it cancels, unless the recording has typed text to come."},
	{code: DisableSystemKeys, operands: "mask", status: Implemented,
		summary: "Disables the keys for the screenshot and the menu of AGE's own window.",
		note:    "maid's window has neither, and keeps its keys."},
	{code: TakeSidewaysWheel, operands: ">amount", status: Implemented,
		summary: "Gives the wheel's movement to the right since the last read or pause: 120 a notch."},

	// The joystick.
	{code: CountJoystickButtons, operands: ">count", status: Implemented,
		summary: "Gives the number of the joystick's buttons, or 0 without one.",
		note:    "A joystick counts from its first event, and has 32."},
	{code: GetJoystickButtons, operands: ">buttons", status: Implemented,
		summary: "Gives the joystick's buttons that are held, a bit for each.",
		note:    "It answers however soon it is asked again."},
	{code: GetJoystickAxes, operands: ">present >x >y >z >r >u >v", status: Implemented,
		summary: "Gives 1 and the joystick's axes, each from 0 to 1, or only zeros without one."},
	{code: IgnoreJoystickAxes, operands: "flags", status: Implemented,
		summary: "With bit 0, the joystick's first stick no longer gives the actions 0 to 3."},

	// Touch.
	{code: SetTouchInput, operands: "on", status: Implemented,
		summary: "Switches raw touch input.", note: noTouch + " either way."},
	{code: GetTouch, operands: ">touching >x >y >flags >id", status: Implemented,
		summary: "Gives the point that a finger touches, or only 0.", note: noTouch + ", so this gives 0."},
	{code: GetTouches, operands: ">count >xs >ys >flags >ids most", status: Implemented,
		summary: "Counts the fingers, and lists their points.", note: noTouch + ", so the count is 0."},
	{code: MapGesture, operands: "action gesture", status: Implemented,
		summary: "Lets a touch gesture, 0 to 7, give an action.", note: noTouch + ", and makes no " +
			"gesture."},

	// Polled menus.
	{code: SetMouseCallback, operands: "interval:Millis @callback", status: Implemented,
		summary: "Registers the mouse callback and starts its timer."},
	{code: RunMouseCallback, status: Implemented,
		summary: "Calls the mouse callback if its interval has passed, or under fast-forward."},
	{code: SetActionCallback, operands: "action @callback", status: Implemented,
		summary: "Registers this script's callback for an action, 0 to 31."},
	{code: PollActions, status: Implemented,
		summary: "Notes which actions are held.",
		note:    "A tap that fell between two polls shows in the second."},
	{code: RunActionCallback, status: Implemented,
		summary: "Calls the callback of each action that the last poll noted, in turn. If it noted none, it calls " +
			"the callback whose number is the action count."},
	{code: SetSteppedCallback, operands: "action step @callback", status: Implemented,
		summary: "Registers this script's callback for an action at a step, 0 to 9."},
	{code: SetCallbackSteps, operands: "steps", status: Implemented,
		summary: "Sets how many steps the stepped callbacks cycle through, and goes to step 0."},
	{code: RunSteppedCallback, status: Implemented,
		summary: "Calls the highest noted action's callback for the next step, or for step 0 if the action has " +
			"changed. If no action was noted, it takes the action count as the action."},
}
