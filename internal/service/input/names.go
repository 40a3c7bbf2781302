package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/components"
)

func (c control) String() string {
	switch button := components.Button(c - firstButton); {
	case c < firstButton && Keys[c].Recorded != "":
		return Keys[c].Recorded
	case c < firstButton:
		return fmt.Sprintf("0x%02x", uint16(c))
	case button == components.ButtonLeft:
		return "mouse-left"
	case button == components.ButtonRight:
		return "mouse-right"
	case button < components.ButtonJoystick:
		return fmt.Sprintf("mouse-%d", button)
	default:
		return fmt.Sprintf("joystick-%d", button-components.ButtonJoystick)
	}
}

var controlNames = func() (names []string) {
	for c := range buttonControl(components.ButtonJoystick) + JoystickButtons {
		names = append(names, c.String())
	}
	return names
}()

// controlNamed takes a name in lower case, or a scan code in hex.
func controlNamed(name string) (control, bool) {
	if digits, ok := strings.CutPrefix(name, "0x"); ok {
		code, err := strconv.ParseUint(digits, 16, 8)
		return control(code), err == nil
	}
	i := slices.Index(controlNames, name)
	return control(i), i >= 0
}

func (c control) event(down bool) components.Event {
	switch {
	case c < firstButton && down:
		return components.Event{Kind: components.KeyDown, Key: components.Key(c)}
	case c < firstButton:
		return components.Event{Kind: components.KeyUp, Key: components.Key(c)}
	case down:
		return components.Event{Kind: components.ButtonDown, Button: components.Button(c - firstButton)}
	default:
		return components.Event{Kind: components.ButtonUp, Button: components.Button(c - firstButton)}
	}
}
