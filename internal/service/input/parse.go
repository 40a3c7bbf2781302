package input

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

const (
	maxFPS  = 1000
	maxLine = 64 << 10
)

// Load reads the recording in a file.
func Load(path string) (*Recording, error) {
	f, err := winpath.Open(path)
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
	p := parser{given: map[string]bool{}}
	number := 0
	for line := range program.Lines(text) {
		number++
		if len(line) > maxLine && !keepLine.MatchString(line) {
			return nil, fmt.Errorf("%s:%d: the line is too long for an input recording", name, number)
		}
		if err := p.line(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	switch {
	case !p.given[signature]:
		return nil, fmt.Errorf("%s:1: %w", name, errNoSignature)
	case !p.given["end"]:
		return nil, fmt.Errorf("%s:%d: the recording is cut short: "+
			`its last line must give the last tick, as in "%d end"`, name, number, p.Last)
	}
	return &p.Recording, nil
}

var errNoSignature = fmt.Errorf(`not an input recording: it must start with a line such as "%s %d"`,
	signature, 2)

func wordsOf(line string) []string {
	line, _, _ = strings.Cut(line, "//")
	line, _, _ = strings.Cut(line, "#")
	return strings.FieldsFunc(strings.ToLower(line), separates)
}

func separates(r rune) bool { return r == ',' || unicode.IsSpace(r) }

type parser struct {
	Recording
	given map[string]bool // the lines that may come only once
}

func (p *parser) line(line string) error {
	words := wordsOf(line)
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
	p.Last = int(tick)
	events, err := p.event(words[1], words[2:], line)
	p.Add(int(tick), events...)
	return err
}

func (p *parser) signature(words []string) error {
	if words[0] != signature || len(words) != 2 {
		return errNoSignature
	}
	version, err := number("a version", words[1], 1, math.MaxInt64)
	if err == nil && version > Version {
		return fmt.Errorf("the recording has version %d, and this maid reads only up to %d; "+
			"use a newer maid", version, Version)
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
		p.Rules = value
		if value != "scene" && value != "age" {
			return fmt.Errorf("expected the rules scene or age, found %.40q", value)
		}
		return nil
	}
	return fmt.Errorf(`expected fps, seed, size, rules, `+
		`or a tick and an event such as "30 click", found %.40q`, name)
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
