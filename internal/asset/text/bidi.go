package text

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// Direction is the way in which a paragraph runs.
type Direction uint8

// The directions. A paragraph's first letter decides.
const (
	Undecided Direction = iota
	LeftToRight
	RightToLeft
)

func classOf(char rune) classes.Class {
	properties, _ := classes.LookupRune(char)
	return properties.Class()
}

// directionOf returns the direction of a paragraph's first letter that is not in an isolate.
func directionOf(s string) Direction {
	isolates := 0
	for _, char := range s {
		switch class := classOf(char); {
		case class == classes.LRI || class == classes.RLI || class == classes.FSI:
			isolates++
		case class == classes.PDI:
			isolates = max(isolates-1, 0)
		case isolates > 0:
		case class == classes.L:
			return LeftToRight
		case class == classes.R || class == classes.AL:
			return RightToLeft
		}
	}
	return LeftToRight
}

func (d Direction) level() uint8 {
	if d == RightToLeft {
		return 1
	}
	return 0
}

func runsLeftward(char rune) bool {
	const firstHebrew = '\u0590'
	if char < firstHebrew {
		return false
	}
	switch classOf(char) {
	case classes.R, classes.AL, classes.RLE, classes.RLO, classes.RLI:
		return true
	}
	return false
}

// levelsOf returns each character's level, or nil if all are 0.
func levelsOf(chars []rune, d Direction) []uint8 {
	base := bidi.RightToLeft
	if d != RightToLeft {
		if !slices.ContainsFunc(chars, runsLeftward) {
			return nil
		}
		base = bidi.LeftToRight
	}
	// The library stops at what it takes for the end of a paragraph.
	chars = slices.Clone(chars)
	for i, char := range chars {
		if classOf(char) == classes.B {
			chars[i] = ' '
		}
	}
	levels := make([]uint8, len(chars))
	runs := new(bidi.Paragraph).Segment(chars, base)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		// The library does not part a number within Hebrew or Arabic from the Latin text after it.
		if base == bidi.LeftToRight && run.Level == 2 {
			if digits := numberLength(chars[run.Start:run.End]); digits > 0 {
				run.End = run.Start + digits
			}
		}
		for at := run.Start; at < run.End; at++ {
			levels[at] = uint8(run.Level)
		}
	}
	return levels
}

// numberLength returns the length of the number that some characters start with, signs included.
func numberLength(chars []rune) (length int) {
	for i, char := range chars {
		switch classOf(char) {
		case classes.EN, classes.AN, classes.ET, classes.NSM:
			length = i + 1
		case classes.ES, classes.CS, classes.BN:
			if i > length {
				return length // a separator counts only between digits
			}
		default:
			return length
		}
	}
	return length
}

// arrange sets a line's clusters side by side, from an x on, in the order in which they are seen.
func arrange(line []Cluster, x int, d Direction) {
	for i := len(trimSpace(line)); i < len(line); i++ {
		line[i].Level = d.level()
	}
	for _, i := range visualOrder(line) {
		line[i].At.X = x
		x += line[i].Advance
	}
}

// visualOrder returns the indexes of a line's clusters from left to right.
func visualOrder(line []Cluster) []int {
	order := make([]int, len(line))
	var highest uint8
	for i := range line {
		order[i] = i
		highest = max(highest, line[i].Level)
	}
	for level := highest; level > 0; level-- {
		for from := 0; from < len(order); from++ {
			to := from
			for to < len(order) && line[order[to]].Level >= level {
				to++
			}
			slices.Reverse(order[from:to])
			from = to
		}
	}
	return order
}

func mixed(line []Cluster) bool {
	return slices.ContainsFunc(line, func(c Cluster) bool { return c.Level > 0 })
}
