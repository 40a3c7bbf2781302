package input

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// WheelNotch is the wheel's movement for one notch.
const WheelNotch = 120

const (
	maxFPS  = 1000
	maxLine = 64 << 10
)

// Load reads the recording in a file.
func Load(path string) (*Recording, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("input recording: %w", err)
	}
	defer func() { _ = f.Close() }()
	return Parse(path, f)
}

// Parse reads a recording. An error starts with the name and the line.
func Parse(name string, file io.Reader) (*Recording, error) {
	data, err := io.ReadAll(io.LimitReader(file, program.MaxFileSize+1))
	if len(data) > program.MaxFileSize {
		err = fmt.Errorf("the file is past the limit of %d MiB", program.MaxFileSize>>20)
	}
	text, undecodable := program.Text(data)
	if err = cmp.Or(err, undecodable); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p, number := parser{given: map[string]bool{}}, 0
	for line := range program.Lines(text) {
		number++
		if len(line) > maxLine {
			return nil, fmt.Errorf("%s:%d: the line is too long for an input recording", name, number)
		}
		if err := p.line(words(line)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	switch {
	case !p.given[signature]:
		return nil, fmt.Errorf("%s:1: %w", name, errNoSignature)
	case !p.given["end"]:
		return nil, fmt.Errorf(`%s:%d: the recording is cut short: its last line must give the last tick, as in "%d end"`, name, number, p.Last)
	}
	return &p.Recording, nil
}

var errNoSignature = fmt.Errorf(`not an input recording: the first line must be "%s %d"`, signature, Version)

func words(line string) []string {
	line, _, _ = strings.Cut(line, "//")
	line, _, _ = strings.Cut(line, "#")
	return strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

type parser struct {
	Recording
	given map[string]bool // the lines that may come only once
}

func (p *parser) line(words []string) error {
	switch {
	case len(words) == 0:
		return nil
	case !p.given[signature]:
		return p.signature(words)
	case p.given["end"]:
		return errors.New(`nothing may follow the "end" line`)
	case unicode.IsLetter(rune(words[0][0])):
		return p.setting(words[0], words[1:])
	}
	tick, err := number("a tick", words[0], 0, math.MaxInt32-1)
	switch {
	case err != nil:
		return err
	case int(tick) < p.Last:
		return fmt.Errorf("tick %d comes after tick %d; lines must be in order", tick, p.Last)
	case len(words) == 1:
		return fmt.Errorf("expected an event after the tick: %s", eventNames)
	}
	events, err := p.event(words[1], words[2:])
	p.Add(int(tick), events...)
	return err
}

func (p *parser) signature(words []string) error {
	if words[0] != signature || len(words) != 2 {
		return errNoSignature
	}
	version, err := number("a version", words[1], 1, math.MaxInt64)
	if err == nil && version > Version {
		return fmt.Errorf("the recording has version %d, and this maid reads only up to %d; use a newer maid", version, Version)
	}
	p.given[signature] = true
	return err
}

func (p *parser) setting(name string, values []string) error {
	if p.given[name] {
		return fmt.Errorf("%s is given twice", name)
	}
	p.given[name] = true
	value := strings.Join(values, " ")
	switch name {
	case "fps":
		fps, err := number("frames a second", value, 1, maxFPS)
		p.FPS = int(fps)
		return err
	case "seed":
		seed, err := number("a seed", value, 0, math.MaxUint32)
		p.Seed = new(uint32(seed))
		return err
	case "size":
		return p.size(value)
	case "rules":
		if p.Rules = value; value != "scene" && value != "age" {
			return fmt.Errorf("expected the rules scene or age, found %.40q", value)
		}
		return nil
	}
	return fmt.Errorf(`expected fps, seed, size, rules, or a tick and an event such as "30 click", found %.40q`, name)
}

func (p *parser) size(value string) error {
	sides := strings.Fields(strings.NewReplacer("x", " ", "×", " ").Replace(value))
	if len(sides) != 2 {
		return fmt.Errorf("expected a size such as 800x600, found %.40q", value)
	}
	var err error
	p.Size, err = pair("a side", sides, 1, program.MaxSide)
	return err
}

const eventNames = "click, right-click, move, tap, down, up, wheel or end"

func (p *parser) event(name string, operands []string) ([]components.Event, error) {
	switch name {
	case "click":
		return click(components.ButtonLeft, operands)
	case "right-click":
		return click(components.ButtonRight, operands)
	case "move":
		return move(operands)
	case "tap", "down", "up":
		return push(name, strings.Join(operands, " "))
	case "wheel":
		return turn(strings.Join(operands, " "))
	case "end":
		if p.given["end"] = true; len(operands) > 0 {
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
	button := firstButton + control(b)
	return append(events, button.event(true), button.event(false)), err
}

func move(position []string) ([]components.Event, error) {
	if len(position) != 2 {
		return nil, fmt.Errorf("expected the pointer's x and y, found %.40q", strings.Join(position, " "))
	}
	at, err := pair("a position in pixels", position, math.MinInt32, math.MaxInt32)
	return []components.Event{{Kind: components.PointerMove, X: int32(at.X), Y: int32(at.Y)}}, err
}

func push(how, name string) ([]components.Event, error) {
	c, ok := controlNamed(name)
	switch {
	case name == "":
		return nil, fmt.Errorf("expected a key or button after %q, such as enter or mouse-left", how)
	case !ok:
		return nil, fmt.Errorf("no key or button is named %.40q; the nearest is %q", name, opcode.Closest(name, controlNames))
	case how == "tap":
		return []components.Event{c.event(true), c.event(false)}, nil
	}
	return []components.Event{c.event(how == "down")}, nil
}

func turn(word string) ([]components.Event, error) {
	amount, named := map[string]int64{"up": WheelNotch, "down": -WheelNotch}[word]
	var err error
	if !named {
		amount, err = number("up, down or an amount", word, math.MinInt32, math.MaxInt32)
	}
	return []components.Event{{Kind: components.WheelTurn, Wheel: int32(amount)}}, err
}

func pair(what string, words []string, least, most int64) (image.Point, error) {
	x, err := number(what, words[0], least, most)
	if err != nil {
		return image.Point{}, err
	}
	y, err := number(what, words[1], least, most)
	return image.Pt(int(x), int(y)), err
}

func number(what, word string, least, most int64) (int64, error) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("expected %s as a whole number, found %.40q", what, word)
	}
	if n < least || n > most {
		return 0, fmt.Errorf("expected %s from %d to %d, found %d", what, least, most, n)
	}
	return n, nil
}
