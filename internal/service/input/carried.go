package input

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/profile"
)

// Carried is what a run took along when it went back to a tick. A recording drops the
// ticks that were undone, so it has to hold what is left of them.
type Carried struct {
	Tick   int
	Values []profile.Value
	Held   []components.Event // presses of keys, buttons and fingers that are down, but not newly
}

// Carry adds to what comes before the events of a tick, which is no earlier than the last one.
// It must not add to a tick that a copy of the recording has.
func (r *Recording) Carry(c Carried) {
	if n := len(r.carried); n > 0 && r.carried[n-1].Tick == c.Tick {
		last := &r.carried[n-1]
		last.Values, last.Held = append(last.Values, c.Values...), append(last.Held, c.Held...)
	} else if len(c.Values)+len(c.Held) > 0 {
		r.carried = append(r.carried, Carried{c.Tick, slices.Clip(c.Values), slices.Clip(c.Held)})
	}
}

// Carried returns what comes before the events of a tick.
func (r *Recording) Carried(tick int) Carried {
	if at := r.carriedFrom(tick); at < len(r.carried) && r.carried[at].Tick == tick {
		return r.carried[at]
	}
	return Carried{Tick: tick}
}

func (r *Recording) carriedFrom(tick int) int {
	at, _ := slices.BinarySearchFunc(r.carried, tick, func(c Carried, tick int) int { return c.Tick - tick })
	return at
}

func (c Carried) describe() (lines []string) {
	for _, v := range c.Values {
		line := fmt.Sprint("keep ", v.Kind, " ", v.Key.ID)
		if v.Key.Name != "" {
			line = fmt.Sprint("keep ", v.Kind, " ", strconv.QuoteToGraphic(v.Key.Name))
		}
		switch v.Kind {
		case profile.Integer, profile.Setting:
			line += fmt.Sprint(" ", v.Number)
		case profile.String, profile.Read:
			line += " " + strconv.QuoteToGraphic(v.Text)
		}
		lines = append(lines, line)
	}
	for i := range c.Held {
		down, _ := describe(c.Held[i:])
		lines = append(lines, "hold"+strings.TrimPrefix(down, "down"))
	}
	return lines
}

const keptOperand = `(-?\d+|"(?:[^"\\]|\\.)*")`

var keepLine = regexp.MustCompile(
	`^\s*\S+\s+\S+\s+(\w+)\s+` + keptOperand + `(?:\s+` + keptOperand + `)?\s*(?:#.*|//.*)?$`)

// keptForms are the operands that each kind of value may have: N for a number, and T for a text.
var keptForms = map[profile.Kind][]string{
	profile.Integer: {"NN", "TN"}, profile.String: {"NT", "TT"}, profile.Opened: {"N", "T"},
	profile.Setting: {"TN"}, profile.Read: {"NT"}, profile.Page: {"N"},
}

var errKeep = errors.New(`expected a stored value, as in: keep integer 5 2, or: keep string 0 "Ann"`)

// keptValue reads a line whose second word is "keep".
func keptValue(line string) (v profile.Value, err error) {
	match := keepLine.FindStringSubmatch(line)
	if match == nil {
		return v, errKeep
	}
	v.Kind = profile.Kind(strings.ToLower(match[1]))
	form := ""
	read := func(operand string, n *int32, text *string) (err error) {
		if strings.HasPrefix(operand, `"`) {
			form += "T"
			*text, err = strconv.Unquote(operand)
		} else if operand != "" {
			form += "N"
			var whole int64
			whole, err = strconv.ParseInt(operand, 10, 32)
			*n = int32(whole)
		}
		return err
	}
	err = errors.Join(read(match[2], &v.Key.ID, &v.Key.Name), read(match[3], &v.Number, &v.Text))
	tooLong := v.Kind == profile.String && len(v.Text) > program.MaxStringSize
	if err != nil || tooLong || !slices.Contains(keptForms[v.Kind], form) {
		return v, errKeep
	}
	return v, nil
}
