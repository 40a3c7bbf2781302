package text

import (
	"image"
	"slices"
	"unicode/utf8"

	"example.com/maid/internal/asset/markup"
)

// Align says where a line lies in a box.
type Align uint8

// The alignments.
const (
	AlignStart Align = iota // left, or right in a paragraph that runs from right to left
	AlignLeft
	AlignCenter
	AlignRight
)

// Box says how a block of text is laid out.
type Box struct {
	Width int // at which lines break; with 0 only line breaks do, and the longest line sets it
	Pitch int // from one line to the next
	Align Align
}

// Block lays out a marked string by itself, from (0, 0), and returns its clusters and the size of
// their cells. Lines break between words, on cells too.
func (t *Typesetter) Block(s string, face Face, box Box) (clusters []Cluster, size image.Point) {
	return stack(t.breakLines(parse(s, face), face, box.Width), face, box)
}

func parse(marked string, face Face) markup.Text { return markup.Parse(normalize(marked, face)) }

func widest(lines []brokenLine) (most int) {
	for _, line := range lines {
		most = max(most, width(trimSpace(line.clusters)))
	}
	return most
}

// stack sets lines one under another.
func stack(lines []brokenLine, face Face, box Box) (clusters []Cluster, size image.Point) {
	size.X = widest(lines)
	room := box.Width
	if room <= 0 {
		room = size.X
	}
	steps := 0
	for n, line := range lines {
		seen := trimSpace(line.clusters)
		spare := room - width(seen)
		var x int
		switch {
		case box.Align == AlignCenter:
			x = spare / 2
		case box.Align == AlignRight, box.Align == AlignStart && line.direction == RightToLeft:
			x = spare
		}
		arrange(seen, x, line.direction)
		size.Y = n*box.Pitch + face.Size
		clusters = slices.Grow(clusters, len(seen))
		for i, c := range seen {
			c.At.Y, c.Step = n*box.Pitch, int32(steps+i)
			clusters = append(clusters, c)
		}
		steps += len(line.clusters)
	}
	return clusters, size
}

// Width returns the width of a string's longest line, without the spaces at its end.
func (t *Typesetter) Width(s string, face Face) int {
	return widest(t.breakLines(parse(s, face), face, 0))
}

// Wrap breaks the words of a string into lines of a width as Block does. Each keeps the spaces or the
// line break at its end, and letters are composed with their marks.
func (t *Typesetter) Wrap(s string, face Face, width int) (lines []string) {
	for _, line := range t.breakLines(parse(s, face), face, width) {
		lines = append(lines, Join(line.clusters))
	}
	return lines
}

type brokenLine struct {
	clusters  []Cluster
	direction Direction
}

func (t *Typesetter) breakLines(text markup.Text, face Face, width int) (lines []brokenLine) {
	if width <= 0 {
		width = Unbounded
	}
	for text.Words != "" {
		paragraph, _ := cutParagraph(text.Words)
		flow := Flow{Bound: image.Pt(width, Unbounded), Edge: width, Direction: LeftToRight}
		if !face.Cells {
			flow.Direction = directionOf(paragraph)
		}
		w := t.newWriter(make([]Cluster, 0, utf8.RuneCountInString(paragraph)), &flow, face, 1)
		w.words(text.Slice(0, len(paragraph)), false)
		text = text.Slice(len(paragraph), len(text.Words))
		for line := range Lines(w.placed) {
			lines = append(lines, brokenLine{line, flow.Direction})
		}
	}
	return lines
}
