package main

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
)

// The types of flag values. Each refuses what is out of its range, which makes
// that a usage error. Numbers are decimal even with a leading zero.

// count is a number from 1 up. It is 0 when its flag is not given.
type count int

func (c *count) UnmarshalText(text []byte) error { return parseInto(c, text, 1, math.MaxInt) }

// index is a number from 0 up.
type index int

func (i *index) UnmarshalText(text []byte) error { return parseInto(i, text, 0, math.MaxInt32) }

// frameRate is at most one frame a millisecond, the unit of the clock.
type frameRate int

func (f *frameRate) UnmarshalText(text []byte) error { return parseInto(f, text, 1, 1000) }

// workerCount is 0 for one worker a core.
type workerCount int

func (w *workerCount) UnmarshalText(text []byte) error { return parseInto(w, text, 0, 1024) }

// seed is any 32-bit number, signed or not, as in a script.
type seed uint32

func (s *seed) UnmarshalText(text []byte) error {
	return parseInto(s, text, math.MinInt32, math.MaxUint32)
}

// canvasSize is written WxH.
type canvasSize image.Point

func (s *canvasSize) UnmarshalText(text []byte) error {
	const longestSide = 16384
	return parsePair((*image.Point)(s), text, "x", "800x600", 1, longestSide)
}

// pixel is written X,Y.
type pixel image.Point

func (p *pixel) UnmarshalText(text []byte) error {
	return parsePair((*image.Point)(p), text, ",", "400,300", 0, math.MaxInt32)
}

func parsePair(into *image.Point, text []byte, separator, example string, least, most int64) error {
	x, y, found := strings.Cut(strings.ToLower(string(text)), separator)
	if !found {
		return fmt.Errorf("expected two numbers as in %s, but got %q", example, text)
	}
	if err := parseInto(&into.X, []byte(x), least, most); err != nil {
		return err
	}
	return parseInto(&into.Y, []byte(y), least, most)
}

func parseInto[T ~int | ~uint32](into *T, text []byte, least, most int64) error {
	digits, base := strings.TrimSpace(string(text)), 10
	if hex, found := strings.CutPrefix(strings.ToLower(digits), "0x"); found {
		digits, base = hex, 16
	}
	n, err := strconv.ParseInt(digits, base, 64)
	switch {
	case err == nil && least <= n && n <= most:
		*into = T(n)
		return nil
	case most == math.MaxInt:
		return fmt.Errorf("expected a whole number from %d up, but got %q", least, text)
	default:
		return fmt.Errorf("expected a whole number from %d to %d, but got %q", least, most, text)
	}
}
