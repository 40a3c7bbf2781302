package text

import (
	"cmp"
	"image"
	"math"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"example.com/maid/internal/asset/markup"
)

// Unbounded is a bound that no text reaches.
const Unbounded = math.MaxInt

// Flow is a column that strings fill line by line.
//
// A paragraph that runs from right to left fills the column's mirror image: its lines start at the
// right bound, while Cursor still counts from the left. With KeepLeft or no such bound, they lie
// where lines that run from left to right would.
type Flow struct {
	Cursor image.Point `stored:"cursor"` // the top left corner of the next cell
	Margin int         `stored:"margin"` // the x at which a line starts
	Bound  image.Point `stored:"bound"`  // the right and bottom edges, which a cell may touch
	// Edge, if positive, is the x past which nothing is seen. No closing mark hangs over it.
	Edge int `stored:"edge"`
	// Hanging are the marks that hang past the bound on cells, or "" for AGE's usual three.
	Hanging   string    `stored:"hanging"`
	KeepLeft  bool      `stored:"keepLeft"`
	Direction Direction `stored:"direction"` // of the paragraph at the cursor
}

// Newline moves the cursor to the start of the next line, and starts a paragraph.
func (f *Flow) Newline(pitch int) { f.MoveTo(image.Pt(f.Margin, f.Cursor.Y+pitch)) }

// MoveTo moves the cursor, and starts a paragraph.
func (f *Flow) MoveTo(cursor image.Point) {
	f.Cursor = cursor
	f.Direction = Undecided
}

// Beside returns where something of a width goes that follows the text.
func (f *Flow) Beside(width int) image.Point {
	return image.Pt(f.leftOf(f.Cursor.X, width), f.Cursor.Y)
}

// leftOf returns where the part of a line that the cursor passes from x on is seen.
func (f *Flow) leftOf(x, width int) int {
	if f.Direction != RightToLeft || f.KeepLeft || f.Bound.X == Unbounded {
		return x
	}
	right := f.Bound.X
	if f.Edge > 0 {
		right = min(right, f.Edge)
	}
	return right - (x - f.Margin) - width
}

// Place appends a string's clusters to a list in reading order, from the flow's cursor on, with
// lines pitch apart. It reports false if the bottom bound cut the string short.
func (t *Typesetter) Place(list []Cluster, f *Flow, s string, face Face, pitch int) ([]Cluster, bool) {
	w := t.newWriter(list, f, face, pitch)
	s = normalize(s, face)
	var whole bool
	if face.Cells {
		whole = w.cells(s)
	} else {
		whole = w.paragraphs(s)
	}
	return w.placed, whole
}

// writer places one string.
type writer struct {
	*Flow
	setter *Typesetter
	face   Face
	pitch  int
	placed []Cluster
	line   int // where the line at the cursor starts in placed
}

func (t *Typesetter) newWriter(list []Cluster, f *Flow, face Face, pitch int) writer {
	return writer{Flow: f, setter: t, face: face, pitch: pitch, placed: list, line: len(list)}
}

func (w *writer) fits(width int) bool { return w.Cursor.X+width <= w.Bound.X }
func (w *writer) pastBottom() bool    { return w.Cursor.Y+w.face.Size > w.Bound.Y }
func (w *writer) midLine() bool       { return w.Cursor.X > w.Margin }

// shape returns a paragraph's clusters, until the next call.
func (w *writer) shape(paragraph markup.Text) []Cluster {
	t := w.setter
	t.unplaced = t.shape(t.unplaced[:0], paragraph, w.face, w.Direction)
	t.widenBases(t.unplaced, paragraph.Readings, w.face)
	return t.unplaced
}

func (w *writer) put(c Cluster) {
	c.At = w.Cursor
	w.placed = append(w.placed, c)
	w.Cursor.X += c.Advance
}

// endLine moves the clusters of the line at the cursor to where they are seen.
func (w *writer) endLine() {
	if line := w.placed[w.line:]; mixed(line) {
		arrange(line, w.leftOf(line[0].At.X, width(line)), w.Direction)
	}
	w.line = len(w.placed)
}

// wrap goes on with the paragraph on the next line.
func (w *writer) wrap() {
	if len(w.placed) > w.line {
		w.placed[len(w.placed)-1].unkern()
	}
	w.endLine()
	w.Cursor = image.Pt(w.Margin, w.Cursor.Y+w.pitch)
}

// cells breaks lines as AGE does: anywhere but before a few marks, which hang past the bound.
// Like AGE, it does not test a glyph again after moving it.
func (w *writer) cells(s string) bool {
	w.Direction = LeftToRight
	hanging := cmp.Or(w.Hanging, "、。」")
	for _, c := range w.shape(markup.Text{Words: s}) {
		switch fits := w.fits(c.Advance); {
		case fits && w.pastBottom():
			return false
		case !fits && !strings.ContainsRune(hanging, c.Char()):
			w.wrap()
		}
		w.put(c)
	}
	return true
}

// paragraphs places text that may hold line breaks.
func (w *writer) paragraphs(s string) bool {
	for first := true; s != ""; first = false {
		var paragraph string
		paragraph, s = cutParagraph(s)
		if w.Direction == Undecided || !w.midLine() {
			w.Direction = directionOf(paragraph)
		}
		whole := w.words(markup.Text{Words: paragraph}, first)
		w.endLine()
		if !whole {
			return false
		}
		if uniseg.HasTrailingLineBreakInString(paragraph) {
			w.Newline(w.pitch)
		}
	}
	return true
}

// cutParagraph cuts a string after its first line break.
func cutParagraph(s string) (paragraph, rest string) {
	end := strings.IndexAny(s, "\n\v\f\r\u0085\u2028\u2029")
	switch {
	case end < 0:
		return s, ""
	case strings.HasPrefix(s[end:], "\r\n"):
		end += 2
	default:
		end += prefixBytes(s[end:], 1)
	}
	return s[:end], s[end:]
}

// words breaks a paragraph between words, and between Japanese characters except before closing
// or after opening punctuation.
func (w *writer) words(paragraph markup.Text, opensString bool) bool {
	words := segments(paragraph.Words, w.shape(paragraph), w.face)
	if !w.face.Cells {
		words = joinKorean(words, w.Bound.X-max(w.Margin, 0))
	}
	for i, word := range words {
		seen := trimSpace(word)
		clings := len(seen) == 0 || opensString && i == 0 && endsEarlierWord(seen)
		if !clings && w.midLine() && !w.fits(width(seen)-seen[len(seen)-1].Kern) {
			w.wrap()
		}
		if !w.word(word) {
			return false
		}
	}
	return true
}

// word places one word, breaking it only if it is too long for its line.
func (w *writer) word(word []Cluster) bool {
	for _, c := range word {
		last := c
		last.unkern()
		if !w.fits(last.Advance) && w.midLine() && !w.hangs(last) {
			w.wrap()
		}
		if w.pastBottom() {
			return false
		}
		w.put(c)
	}
	return true
}

// hangs reports whether a cluster that does not fit stays on its line.
func (w *writer) hangs(c Cluster) bool {
	switch {
	case c.isSpace() || c.Advance == 0:
		return true
	case !closes(c.Char()) || !w.fits(c.Advance-w.face.Size):
		return false
	case w.Direction == RightToLeft:
		return w.leftOf(w.Cursor.X, c.Advance) >= 0
	}
	return w.Edge <= 0 || w.Cursor.X+w.setter.Ink(Pen{}, c).Max.X <= w.Edge
}

// Overhang returns how far past an x a pen paints the closing marks among some clusters.
func (t *Typesetter) Overhang(p Pen, clusters []Cluster, x int) (overhang int) {
	for _, c := range clusters {
		hanging := c.At.X+c.Advance > x && c.At.X <= x+c.Face.Size
		if hanging && closes(c.Char()) {
			overhang = max(overhang, t.Ink(p, c).Max.X-x)
		}
	}
	return overhang
}

// closes reports whether a character is punctuation that must not start a line.
func closes(char rune) bool {
	return unicode.In(char, unicode.Pe, unicode.Pf) ||
		strings.ContainsRune(",.!?:;…‥、。，．！？：；・ー々｡､،؛؟।॥", char)
}
