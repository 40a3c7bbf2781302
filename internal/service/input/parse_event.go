package input

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/profile"
)

// WheelNotch is the wheel's movement for one notch.
const WheelNotch = 120

const eventNames = "click, right-click, move, tap, down, up, wheel, side-wheel, axis, type or end"

// event reads what follows a tick. Only quoted text needs the line as it stands.
func (p *parser) event(name string, operands []string, line string) ([]components.Event, error) {
	switch name {
	case "click":
		return click(components.ButtonLeft, operands)
	case "right-click":
		return click(components.ButtonRight, operands)
	case "move":
		if namesFinger(operands) {
			return touch(name, operands[1:])
		}
		return move(operands)
	case "tap", "down", "up":
		return push(name, operands)
	case "wheel":
		return turn(components.WheelTurn, "up", "down", operands)
	case "side-wheel":
		return turn(components.WheelTilt, "right", "left", operands)
	case "axis":
		return moveAxis(operands)
	case "type":
		return typeText(line)
	case "keep":
		value, err := keptValue(line)
		p.Carry(Carried{Tick: p.Last, Values: []profile.Value{value}})
		return nil, err
	case "hold":
		held, err := push(name, operands)
		p.Carry(Carried{Tick: p.Last, Held: held})
		return nil, err
	case "end":
		p.given["end"] = true
		if len(operands) > 0 {
			return nil, fmt.Errorf(`expected nothing after "end", found %.40q`, operands[0])
		}
		return nil, nil
	}
	return nil, fmt.Errorf("expected %s, found %.40q", eventNames, name)
}

func click(b components.Button, position []string) (events []components.Event, err error) {
	if len(position) > 0 {
		events, err = move(position)
	}
	button := buttonControl(b)
	return append(events, button.event(true), button.event(false)), err
}

func move(position []string) ([]components.Event, error) {
	if len(position) != 2 {
		return nil, fmt.Errorf("expected the pointer's x and y, found %.40q", strings.Join(position, " "))
	}
	at, err := pair("a position in pixels", position, math.MinInt32, math.MaxInt32)
	return []components.Event{{Kind: components.PointerMove, X: int32(at.X), Y: int32(at.Y)}}, err
}

func namesFinger(operands []string) bool { return len(operands) > 0 && operands[0] == "finger" }

// touchKinds are the events of each thing that a finger can do.
var touchKinds = map[string][]components.EventKind{
	"down": {components.TouchDown}, "hold": {components.TouchDown}, "move": {components.TouchMove},
	"up": {components.TouchUp}, "tap": {components.TouchDown, components.TouchUp},
}

func touch(how string, operands []string) (events []components.Event, err error) {
	if len(operands) != 3 {
		return nil, fmt.Errorf("expected the finger's number, x and y, found %.40q", strings.Join(operands, " "))
	}
	finger, err := number("a finger", operands[0], 0, math.MaxUint8)
	if err != nil {
		return nil, err
	}
	at, err := pair("a position in pixels", operands[1:], math.MinInt32, math.MaxInt32)
	for _, kind := range touchKinds[how] {
		events = append(events,
			components.Event{Kind: kind, Finger: components.Finger(finger), X: int32(at.X), Y: int32(at.Y)})
	}
	return events, err
}

func push(how string, operands []string) ([]components.Event, error) {
	if namesFinger(operands) {
		return touch(how, operands[1:])
	}
	name := strings.Join(operands, " ")
	c, ok := controlNamed(name)
	switch {
	case name == "":
		return nil, fmt.Errorf("expected a key or button after %q, such as enter or mouse-left", how)
	case !ok:
		return nil, fmt.Errorf("no key or button is named %.40q; the nearest is %q",
			name, program.Closest(name, controlNames))
	case how == "tap":
		return []components.Event{c.event(true), c.event(false)}, nil
	}
	return []components.Event{c.event(how != "up")}, nil
}

func turn(kind components.EventKind, forward, back string, operands []string) ([]components.Event, error) {
	word := strings.Join(operands, " ")
	amount, named := map[string]int64{forward: WheelNotch, back: -WheelNotch}[word]
	var err error
	if !named {
		amount, err = number(forward+", "+back+" or an amount", word, math.MinInt32, math.MaxInt32)
	}
	return []components.Event{{Kind: kind, Wheel: int32(amount)}}, err
}

func moveAxis(operands []string) ([]components.Event, error) {
	if len(operands) != 2 {
		return nil, fmt.Errorf("expected an axis and its tilt, found %.40q", strings.Join(operands, " "))
	}
	axis, err := number("an axis", operands[0], 0, math.MaxUint8)
	if err != nil {
		return nil, err
	}
	tilt, err := number("a tilt", operands[1], math.MinInt16, math.MaxInt16)
	return []components.Event{{Kind: components.AxisMove, Axis: uint8(axis), Tilt: int16(tilt)}}, err
}

// typeText reads the quoted string that is the third word of a line.
func typeText(line string) (events []components.Event, err error) {
	start := max(strings.IndexByte(line, '"'), 0)
	quoted, err := strconv.QuotedPrefix(line[start:])
	before, after := line[:start], line[start+len(quoted):]
	if err != nil || strings.ContainsAny(before, "#/") || len(wordsOf(before)) != 2 || len(wordsOf(after)) != 0 {
		return nil, errors.New(`expected one text in straight double quotes, as in: type "Ann\n"`)
	}
	text, err := strconv.Unquote(quoted)
	for _, r := range text {
		events = append(events, components.Event{Kind: components.TextInput, Rune: r})
	}
	return events, err
}
