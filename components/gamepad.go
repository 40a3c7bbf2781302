package components

// The buttons of a gamepad with the standard layout. Its D-pad tilts [AxisLeftX] and [AxisLeftY].
const (
	ButtonPadSouth Button = ButtonJoystick + iota // the bottom face button: A on an Xbox pad, the cross on a PlayStation's
	ButtonPadEast
	ButtonPadWest
	ButtonPadNorth
	ButtonPadLeftShoulder
	ButtonPadRightShoulder
	ButtonPadLeftTrigger
	ButtonPadRightTrigger
	ButtonPadBack // also called Select
	ButtonPadStart
	ButtonPadLeftStick // pressed in
	ButtonPadRightStick

	ButtonPadHome Button = ButtonJoystick + 16
)

// The axes of a gamepad with the standard layout. A stick's go from -1 to 1, to the right and
// downward. A trigger's goes from 0 to 1.
const (
	AxisLeftX uint8 = iota
	AxisLeftY
	AxisRightX
	AxisRightY
	AxisLeftTrigger
	AxisRightTrigger
)
