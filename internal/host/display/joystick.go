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

func (d *devices) pollJoystick() {
	j := &d.joystick
	j.pads = ebiten.AppendGamepadIDs(j.pads[:0])
	present := len(j.pads) > 0
	for n := range components.ButtonJoystick {
		b := components.ButtonJoystick + n
		held := present && ebiten.IsGamepadButtonPressed(j.pads[0], ebiten.GamepadButton(n))
		d.button(b, held && !d.told.Holds(components.Event{Kind: components.ButtonDown, Button: b}), held)
	}
	for axis := range input.JoystickAxes {
		var tilt int16
		if present {
			tilt = coarseTilt(ebiten.GamepadAxisValue(j.pads[0], axis))
		}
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
