package text

import (
	"image"
	"unicode/utf8"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
)

// Cut is the start of a text that fits some lines, and what is left. Both are marked strings.
type Cut struct {
	Head, Rest   string
	Width, Lines int // of the head
	Measured     int // bytes
}

// Cut takes from a Text as much as fits some lines of its width, up to its first new page. Its
// font must have been loaded, and its Markup compiled.
func (setter *Typesetter) Cut(t components.Text, lines int) Cut {
	// Only as much is measured as could fit, so that a long text costs no more than its pages.
	const thinnest = 8 // characters to the em
	face, width, lines := faceOf(t), max(int(t.Width), 1), max(lines, 1)
	start := markup.Start(t.String, min(maxLabelBytes, (lines+1)*(thinnest*width/face.Size+thinnest)*utf8.UTFMax))
	measured := normalize(start, face)
	broken := setter.breakLines(markup.Parse(measured), face, width)
	broken = broken[:min(lines, len(broken))]
	taken := 0
	for _, line := range broken {
		for i := range line.clusters {
			taken += len(line.clusters[i].Text)
		}
	}
	c := Cut{Width: widest(broken), Lines: len(broken), Measured: len(start)}
	c.Head, c.Rest = markup.Split(measured+t.String[len(start):], taken)
	return c
}

// Origin returns where the corner of the first line's cells lies in the label's picture.
func (b *Label) Origin() image.Point { return b.bounds.Min.Mul(-1) }

// Steps returns how many steps it takes to reveal the label, a cluster at a time. Ruby takes none:
// it appears with its base.
func (b *Label) Steps() int {
	if len(b.rows) == 0 {
		return 0
	}
	return int(b.clusters[b.rows[len(b.rows)-1].to-1].Step) + 1
}

// Pause is a halt in a label's reveal.
type Pause struct {
	Step         int // how many are shown, from 0 to all
	Length       components.Millis
	UntilAdvance bool
}

// Pauses returns those of {w}, in order. Several may share a step.
func (b *Label) Pauses() []Pause { return b.pauses }

func (b *Label) setPauses(pauses []markup.Pause, lines []brokenLine) {
	var clusters []Cluster
	step, at := 0, 0
	for _, p := range pauses {
		for ; at < p.At; step++ {
			if len(clusters) == 0 {
				clusters, lines = lines[0].clusters, lines[1:]
			}
			at, clusters = at+len(clusters[0].Text), clusters[1:]
		}
		b.pauses = append(b.pauses, Pause{min(step, b.Steps()), p.Length, p.UntilAdvance})
	}
}

// Revealed returns the parts of the label's picture that show after some steps: the lines that
// are whole, and a part of the next.
func (b *Label) Revealed(steps int) (whole, part image.Rectangle) {
	whole, part = b.bounds, b.bounds
	for _, r := range b.rows {
		line := b.clusters[r.from:r.to]
		shown := steps - int(line[0].Step)
		if shown >= len(line) {
			continue
		}
		if line[0].At.Y > 0 {
			part.Min.Y = r.top
		}
		whole.Max.Y, part.Max.Y = part.Min.Y, r.bottom
		if shown <= 0 {
			break
		}
		// A letter that leans out of its cell is shown whole, as far as that shows none of the next.
		seen, last, next := Cells(line[:shown]), union(b.inks[r.from:][:shown]), union(b.inks[r.from+shown:r.to])
		if seen.Min.X > Cells(line).Min.X {
			part.Min.X = min(seen.Min.X, max(seen.Union(last).Min.X, next.Max.X))
		} else {
			part.Max.X = max(seen.Max.X, min(last.Max.X, next.Min.X))
		}
		return whole.Sub(b.bounds.Min), part.Sub(b.bounds.Min)
	}
	return whole.Sub(b.bounds.Min), image.Rectangle{}
}

func union(rectangles []image.Rectangle) (all image.Rectangle) {
	for _, r := range rectangles {
		all = all.Union(r)
	}
	return all
}
