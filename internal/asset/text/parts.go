package text

import (
	"image"
	"iter"
)

// Parts returns, for each cluster of a line, the part of the painted text that appears with it.
// earlier yields the parts of the page's other text, the latest first.
//
// On cells a part is the cell. Otherwise the parts grow until they hold the line's ink, since
// outlines, descenders and marks stick out. Neighbours still do not overlap: a pixel that two
// objects show would be blended twice.
func (t *Typesetter) Parts(p Pen, line []Cluster, earlier iter.Seq[image.Rectangle]) []image.Rectangle {
	parts := make([]image.Rectangle, len(line))
	for i, c := range line {
		parts[i] = c.Cell()
	}
	if len(line) > 0 && !line[0].Face.Cells {
		widen(parts, line, t.Ink(p, line...), earlier)
	}
	return parts
}

func widen(parts []image.Rectangle, line []Cluster, ink image.Rectangle, earlier iter.Seq[image.Rectangle]) {
	order := visualOrder(line)
	leftmost, rightmost := parts[order[0]], parts[order[len(order)-1]]
	ink = ink.Union(leftmost).Union(rightmost)
	if ink.Empty() {
		return
	}
	middle := (leftmost.Min.Y + leftmost.Max.Y) / 2
	for other := range earlier {
		if middle < other.Min.Y || middle >= other.Max.Y {
			continue
		}
		if other.Min.X < leftmost.Min.X {
			ink.Min.X = max(ink.Min.X, other.Max.X)
			break
		}
		if line[0].Level > 0 && other.Max.X > rightmost.Max.X {
			ink.Max.X = min(ink.Max.X, other.Min.X)
			break
		}
	}
	left := ink.Min.X
	for n, i := range order {
		right := parts[i].Max.X
		if n == len(order)-1 {
			right = ink.Max.X
		} else if line[0].Level > 0 {
			right = min(right, ink.Max.X)
		}
		right = max(left, right)
		parts[i] = image.Rect(left, ink.Min.Y, right, ink.Max.Y)
		left = right
	}
}
