package text

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/maid/components"
)

// Cut is the start of a text that fits some lines, and what is left.
type Cut struct {
	Head, Rest   string
	Width, Lines int // of the head
	Measured     int // bytes
}

// Cut takes from a Text, whose font has been loaded, as much as fits some lines of its width.
func (setter *Typesetter) Cut(t components.Text, lines int) Cut {
	// Only as much is measured as could fit, so that a long text costs no more than its pages.
	const thinnest = 8 // characters to the em
	face, width, lines := faceOf(t), max(int(t.Width), 1), max(lines, 1)
	end := min(len(t.String), maxLabelBytes, (lines+1)*(thinnest*width/face.Size+thinnest)*utf8.UTFMax)
	for end < len(t.String) && !utf8.RuneStart(t.String[end]) {
		end--
	}
	broken := setter.Wrap(t.String[:end], face, width)
	c := Cut{Lines: min(lines, len(broken)), Measured: end}
	c.Head = strings.TrimRightFunc(strings.Join(broken[:c.Lines], ""), unicode.IsSpace)
	c.Rest = strings.TrimLeftFunc(strings.Join(broken[c.Lines:], "")+t.String[end:], unicode.IsSpace)
	for _, line := range broken[:c.Lines] {
		c.Width = max(c.Width, setter.Width(line, face))
	}
	return c
}

// Origin returns where the corner of the first line's cells lies in the label's picture.
func (b *Label) Origin() image.Point { return b.bounds.Min.Mul(-1) }

// Steps returns how many steps it takes to reveal the label, a cluster at a time.
func (b *Label) Steps() int {
	if len(b.clusters) == 0 {
		return 0
	}
	return int(b.clusters[len(b.clusters)-1].Step) + 1
}

// Revealed returns the parts of the label's picture that show after some steps: the lines that
// are whole, and a part of the next.
func (b *Label) Revealed(steps int) (whole, part image.Rectangle) {
	whole, part = b.bounds, b.bounds
	for line := range Lines(b.clusters) {
		shown := steps - int(line[0].Step)
		if shown >= len(line) {
			continue
		}
		cells := Cells(line)
		if cells.Min.Y > 0 {
			part.Min.Y = cells.Min.Y - b.leading
		}
		whole.Max.Y, part.Max.Y = part.Min.Y, cells.Max.Y+b.leading
		if shown <= 0 {
			break
		}
		if seen := Cells(line[:shown]); seen.Min.X > cells.Min.X {
			part.Min.X = seen.Min.X
		} else {
			part.Max.X = seen.Max.X
		}
		return whole.Sub(b.bounds.Min), part.Sub(b.bounds.Min)
	}
	return whole.Sub(b.bounds.Min), image.Rectangle{}
}
