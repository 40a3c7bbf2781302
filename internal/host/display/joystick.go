//go:build !nowindow

package display

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/maid/components"
	"example.com/maid/internal/service/input"
)

// joystick is the first gamepad.
type joystick struct {
	pads      []ebiten.GamepadID
	announced bool // to the script
}

// padState is what a script sees of a gamepad.
type padState struct {
	buttons [input.JoystickButtons]bool
	axes    [input.JoystickAxes]float64 // from -1 to 1
}

func readPad(id ebiten.GamepadID) (pad padState) {
	if ebiten.IsStandardGamepadLayoutAvailable(id) {
		return readStandardPad(id).withDPadAsStick()
	}
	for n := range pad.buttons {
		pad.buttons[n] = ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(n))
	}
	for n := range pad.axes {
		pad.axes[n] = ebiten.GamepadAxisValue(id, n)
	}
	return pad
}

// readStandardPad numbers buttons and sticks as the web's standard gamepad does, and so does
// Ebitengine. The triggers are buttons there, and also take the two axes that are left.
func readStandardPad(id ebiten.GamepadID) (pad padState) {
	for b := range ebiten.StandardGamepadButtonMax + 1 {
		pad.buttons[b] = ebiten.IsStandardGamepadButtonPressed(id, b)
	}
	pad.axes = [...]float64{
		components.AxisLeftX:        ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
		components.AxisLeftY:        ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical),
		components.AxisRightX:       ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisRightStickHorizontal),
		components.AxisRightY:       ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisRightStickVertical),
		components.AxisLeftTrigger:  ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButtonFrontBottomLeft),
		components.AxisRightTrigger: ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButtonFrontBottomRight),
	}
	return pad
}

// dPad is the buttons that tilt each of the first stick's axes to -1 and to 1.
var dPad = [2][2]ebiten.StandardGamepadButton{
	{ebiten.StandardGamepadButtonLeftLeft, ebiten.StandardGamepadButtonLeftRight},
	{ebiten.StandardGamepadButtonLeftTop, ebiten.StandardGamepadButtonLeftBottom},
}

// withDPadAsStick turns a standard pad's D-pad into tilts, since every button is Advance.
func (pad padState) withDPadAsStick() padState {
	for axis, ends := range dPad {
		switch less, more := pad.buttons[ends[0]], pad.buttons[ends[1]]; {
		case less && !more:
			pad.axes[axis] = -1
		case more && !less:
			pad.axes[axis] = 1
		}
		pad.buttons[ends[0]], pad.buttons[ends[1]] = false, false
	}
	return pad
}

func (d *devices) pollJoystick() {
	j := &d.joystick
	j.pads = ebiten.AppendGamepadIDs(j.pads[:0])
	var pad padState
	present := len(j.pads) > 0
	if present {
		pad = readPad(j.pads[0])
	}
	d.followPad(pad, present)
}

func (d *devices) followPad(pad padState, present bool) {
	j := &d.joystick
	for n, held := range pad.buttons {
		b := components.ButtonJoystick + components.Button(n)
		d.button(b, held && !d.told.Holds(components.Event{Kind: components.ButtonDown, Button: b}), held)
	}
	for axis, value := range pad.axes {
		tilt := coarseTilt(value)
		if tilt != d.told.Tilts[axis] || present && !j.announced {
			d.send(components.Event{Kind: components.AxisMove, Axis: uint8(axis), Tilt: tilt})
		}
	}
	j.announced = present
}

// coarseTilt rounds an axis, so that a stick that trembles does not fill a recording.
func coarseTilt(value float64) int16 {
	const steps = 32
	return int16(math.Round(min(max(value, -1), 1)*steps) / steps * input.MaxTilt)
}
