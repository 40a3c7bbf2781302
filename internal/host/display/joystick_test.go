//go:build !nowindow

package display

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/internal/service/input"
)

// hold returns the events of a standard pad with its stick's x at a value and some buttons down.
func hold(d *devices, x float64, buttons ...ebiten.StandardGamepadButton) []components.Event {
	var pad padState
	pad.axes[0] = x
	for _, b := range buttons {
		pad.buttons[b] = true
	}
	d.events = nil
	d.followPad(pad.withDPadAsStick(), true)
	return d.events
}

func tilted(axis uint8, tilt int16) []components.Event {
	return []components.Event{{Kind: components.AxisMove, Axis: axis, Tilt: tilt}}
}

func TestTheDPadTiltsTheStickAndPressesNoButton(t *testing.T) {
	var d devices
	hold(&d, 0)
	for button, want := range map[ebiten.StandardGamepadButton][]components.Event{
		ebiten.StandardGamepadButtonLeftLeft:   tilted(0, -input.MaxTilt),
		ebiten.StandardGamepadButtonLeftRight:  tilted(0, input.MaxTilt),
		ebiten.StandardGamepadButtonLeftTop:    tilted(1, -input.MaxTilt),
		ebiten.StandardGamepadButtonLeftBottom: tilted(1, input.MaxTilt),
	} {
		assert.Equal(t, want, hold(&d, 0, button))
		assert.Empty(t, hold(&d, 0, button))
		assert.Equal(t, tilted(want[0].Axis, 0), hold(&d, 0))
	}
	assert.Empty(t, hold(&d, 0, ebiten.StandardGamepadButtonLeftLeft, ebiten.StandardGamepadButtonLeftRight))
	assert.Equal(t, tilted(0, input.MaxTilt/2), hold(&d, 0.5))
	assert.Equal(t, tilted(0, -input.MaxTilt), hold(&d, 0.5, ebiten.StandardGamepadButtonLeftLeft))
}

func TestAStandardPadsButtonsHaveFixedNumbers(t *testing.T) {
	for n, button := range map[components.Button]ebiten.StandardGamepadButton{
		components.ButtonPadSouth:         ebiten.StandardGamepadButtonRightBottom,
		components.ButtonPadEast:          ebiten.StandardGamepadButtonRightRight,
		components.ButtonPadWest:          ebiten.StandardGamepadButtonRightLeft,
		components.ButtonPadNorth:         ebiten.StandardGamepadButtonRightTop,
		components.ButtonPadLeftShoulder:  ebiten.StandardGamepadButtonFrontTopLeft,
		components.ButtonPadRightShoulder: ebiten.StandardGamepadButtonFrontTopRight,
		components.ButtonPadLeftTrigger:   ebiten.StandardGamepadButtonFrontBottomLeft,
		components.ButtonPadRightTrigger:  ebiten.StandardGamepadButtonFrontBottomRight,
		components.ButtonPadBack:          ebiten.StandardGamepadButtonCenterLeft,
		components.ButtonPadStart:         ebiten.StandardGamepadButtonCenterRight,
		components.ButtonPadLeftStick:     ebiten.StandardGamepadButtonLeftStick,
		components.ButtonPadRightStick:    ebiten.StandardGamepadButtonRightStick,
		components.ButtonPadHome:          ebiten.StandardGamepadButtonCenterCenter,
	} {
		var d devices
		hold(&d, 0)
		want := []components.Event{{Kind: components.ButtonDown, Button: n}}
		assert.Equal(t, want, hold(&d, 0, button))
	}
}
