package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/components"
)

// keyNames are the names of keys in a recording, by scan code.
var keyNames = func() (names [256]string) {
	// Scan codes run along the keyboard's rows.
	for first, row := range map[int]string{
		0x01: "escape 1 2 3 4 5 6 7 8 9 0 minus equal backspace",
		0x0f: "tab q w e r t y u i o p left-bracket right-bracket enter",
		0x1d: "ctrl a s d f g h j k l semicolon quote backquote",
		0x2a: "shift backslash z x c v b n m comma period slash right-shift",
		0x38: "alt space caps-lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10",
		0x57: "f11 f12",
		0x9c: "keypad-enter right-ctrl",
		0xb8: "right-alt",
		0xc7: "home up page-up",
		0xcb: "left",
		0xcd: "right",
		0xcf: "end down page-down insert delete",
	} {
		copy(names[first:], strings.Fields(row))
	}
	return names
}()

func (c control) String() string {
	switch button := components.Button(c - firstButton); {
	case c < firstButton && keyNames[c] != "":
		return keyNames[c]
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
